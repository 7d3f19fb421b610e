package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeldOutForTuningTest {
  private static List<Integer> sizes(Path folder, int copies, Map<String, ?> more)
      throws IOException {
    String rows =
        IntStream.range(0, 200)
            .mapToObj(
                row ->
                    String.join(
                        ",",
                        Integer.toBinaryString(256 + row / copies)
                            .chars()
                            .mapToObj(Character::toString)
                            .toList()))
            .collect(Collectors.joining("\n"));
    Settings settings =
        Settings.of(more)
            .with(
                DataSettings.PATH, Files.writeString(folder.resolve("rows.csv"), rows).toString());
    TrainingData data = DataLoader.create().forTuning(settings);
    return List.of(data.training().rows(), data.validation().orElseThrow().rows());
  }

  @Test
  void aFifthIsHeldOutEvenOfRowsThatAreMostlyCopies(@TempDir Path folder) throws IOException {
    assertThat(sizes(folder, 1, Map.of())).containsExactly(160, 40);
    assertThat(sizes(folder, 50, Map.of())).containsExactly(160, 40);
    assertThat(sizes(folder, 50, Map.of("data.validation-copies", "together")))
        .containsExactly(150, 50);
  }

  @Test
  void aFewCopiesStayTogether(@TempDir Path folder) throws IOException {
    assertThat(sizes(folder, 8, Map.of("data.validation-fraction", 0.1)).get(1) % 8).isZero();
    assertThat(
            sizes(
                folder,
                8,
                Map.of("data.validation-fraction", 0.1, "data.validation-copies", "apart")))
        .containsExactly(180, 20);
  }
}
