package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Fixtures.bits;
import static io.leancd.cli.internal.Outcome.lcd;
import static io.leancd.cli.internal.use.Scratch.column;
import static io.leancd.cli.internal.use.Scratch.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.cli.internal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command on stacks that have learnt two patterns, in each type of visible units. */
class StackCommandsTest {
  private static final List<Integer> HIDDEN = List.of(8, 6, 4);

  private Scratch files;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    files = new Scratch(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "dbn,binary,0,1",
    "dbm,binary,0,1",
    "dbn,gaussian,150,190",
    "dbm,gaussian,150,190",
    "dbn,categorical,low,high",
    "dbm,categorical,low,high"
  })
  void everyCommandWorksOrSaysWhyNot(String trainer, String visible, String low, String high)
      throws IOException {
    String first = String.join(",", high, high, high, low, low, low);
    String second = String.join(",", low, low, low, high, high, high);
    Path data = files.write("rows.csv", "a,b,c,d,e,f" + ("\n" + first + "\n" + second).repeat(50));
    Path config =
        files.write(
            "stack.yaml",
            "{data: rows.csv, trainer: %s, visible: %s,".formatted(trainer, visible),
            " hidden: %s, batch: 10, epochs: 30, rate: 0.1,".formatted(HIDDEN),
            " init.deviation: 0.3, layers.1.trainer: pcd, report.samples: 20}");
    Path run = files.path("run");
    JsonNode trained = lcd("train", config, "--out", run, "--json").json();
    assertThat(trained.get("stage").asText())
        .isEqualTo(trainer.equals("dbn") ? "layers.2" : "joint");
    assertThat(lcd("inspect", run, "--json").json().get("layers").findValuesAsText("hidden"))
        .containsExactly("8", "6", "4");

    assertResumesToTheSameBits(config, run, trained.get("stage").asText());
    assertTransformsToEachLayer(run, data);
    assertScoresAverageToTheBound(run, data);
    assertReportsEachLayer(run);
    assertThat(files.lines("new.csv", "sample", run, "--count", 5, "--steps", 5)).hasSize(6);

    Path gap = files.write("gap.csv", "a,b,c,d,e,f", first.replaceFirst(high, "?"));
    if (trainer.equals("dbn")) {
      files.run("full.csv", "impute", run, "--data", gap).refused("A DBN cannot impute");
      files.run("full.csv", "sample", run, "--data", data, "--hold", "a").refused("or hold cells");
      assertThat(files.path("full.csv")).doesNotExist();
    } else {
      String filled = column(files.lines("full.csv", "impute", run, "--data", gap), "a").get(0);
      if (visible.equals("categorical")) {
        assertThat(filled).isEqualTo(high);
      } else {
        assertThat(Double.parseDouble(filled))
            .isGreaterThan((Double.parseDouble(low) + 3 * Double.parseDouble(high)) / 4);
      }
    }
  }

  private void assertResumesToTheSameBits(Path config, Path unbroken, String lastStage) {
    Path run = files.path("stopped");
    Outcome.stoppedOnPrinting("layers.1", "train", config, "--out", run).failed(1, "--resume");
    Outcome.stoppedOnPrinting(lastStage, "train", "--out", run, "--resume").failed(1, "--resume");
    lcd("train", "--out", run, "--resume", "--sampler", "plain").succeeded();
    assertThat(bits(run)).isEqualTo(bits(unbroken));
  }

  private void assertTransformsToEachLayer(Path run, Path data) throws IOException {
    for (int layer = 0; layer < HIDDEN.size(); layer++) {
      List<String> lines = files.lines("h.csv", "transform", run, "--data", data, "--layer", layer);
      assertThat(lines.get(0)).endsWith(",h" + HIDDEN.get(layer));
      assertThat(lines.get(1)).isNotEqualTo(lines.get(2)).isEqualTo(lines.get(3));
    }
    files.run("h.csv", "transform", run, "--data", data, "--layer", 3).refused("top one is 2");
  }

  private void assertScoresAverageToTheBound(Path run, Path data) throws IOException {
    JsonNode evaluated = lcd("evaluate", run, "--data", data, "--json").json();
    assertThat(evaluated.get("is_lower_bound").asBoolean()).isTrue();
    double[] bounds =
        numbers(files.lines("s.csv", "score", run, "--data", data), "log_probability_bound");
    assertThat(Arrays.stream(bounds).average().orElseThrow())
        .isCloseTo(evaluated.get("log_likelihood").asDouble(), within(1e-5));
    lcd("evaluate", run, "--data", data, "--method", "pseudo").refused("no tractable");
  }

  private static void assertReportsEachLayer(Path run) throws IOException {
    Files.delete(run.resolve("report.html"));
    lcd("report", run).succeeded();
    assertThat(run.resolve("report.html"))
        .content()
        .contains("hidden units of layer 2", "layers.1, training", "Gibbs steps from noise");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dbn", "dbm"})
  void theRecipeRuns(String trainer) {
    Path recipe = Path.of("../examples", trainer + ".yaml");
    Outcome trained =
        files.run(
            "run",
            "train",
            recipe,
            "--rows",
            20,
            "--hidden",
            trainer.equals("dbn") ? "8,6,4" : "8,6",
            "--set",
            "report=false",
            "--json");
    assertThat(trained.json().get("kind").asText()).isEqualTo(trainer);
  }
}
