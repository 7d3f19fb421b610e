package io.leancd.cli.internal.train;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.cli.internal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GaussianTrainingTest {
  @TempDir Path folder;

  private Outcome train(Object data, Object... more) {
    return lcd(
        Stream.concat(
                Stream.of(
                    "train",
                    "--data=" + data,
                    "--out=" + folder.resolve("run"),
                    "--visible=gaussian",
                    "--set=data.validation-fraction=0.1",
                    "--set=report=false",
                    "--json"),
                Arrays.stream(more))
            .toArray());
  }

  /** Columns that share 90% of their variance, which draws all hidden units the same way. */
  private Path oneFactor() throws IOException {
    Random random = new Random(1);
    return Files.write(
        folder.resolve("rows.csv"),
        Stream.generate(random::nextGaussian)
            .limit(1000)
            .map(
                factor ->
                    Stream.generate(() -> String.valueOf(3 * factor + random.nextGaussian()))
                        .limit(30)
                        .collect(Collectors.joining(",")))
            .toList());
  }

  /** Columns are standardised, so the mean row has an error of 1 in each. */
  private static void assertHalvesTheErrorOfTheMeanRow(Outcome outcome) {
    JsonNode result = outcome.json();
    assertThat(result.get("validation_reconstruction_error").asDouble())
        .isLessThan(result.get("visible").asDouble() / 2);
  }

  @Test
  void aDivergingRunSavesNoModel() throws IOException {
    train(oneFactor(), "--rate=10", "--trainer=renewed")
        .failed(1, "diverged at update", "tenth of the rate");
    assertThat(folder.resolve("run/model.safetensors")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 150, 1000})
  @Tag("slow")
  void theDefaultRateLearnsAtAnyWidth(int hidden) throws IOException {
    assertHalvesTheErrorOfTheMeanRow(train(oneFactor(), "--hidden", hidden));
  }

  /** By CD, as persistent chains do not mix at so small a deviation. */
  @Test
  void theDefaultRateShrinksWithTheDeviation() throws IOException {
    assertHalvesTheErrorOfTheMeanRow(train(oneFactor(), "--set=sigma=0.1", "--trainer=cd"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cbcl", "olivetti"})
  void theDefaultsReconstructUnseenFaces(String set) {
    assumeTrue(System.getenv("LCD_DATA") != null, "LCD_DATA is not set, so there is no " + set);
    assertHalvesTheErrorOfTheMeanRow(train(set));
  }
}
