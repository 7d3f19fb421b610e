package io.leancd.cli.internal.use;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.math.Stats;
import com.google.common.primitives.Floats;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import io.leancd.core.Inference;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a model gives is right, or comes with a warning. */
class TrueFiguresTest extends Commands {
  @ParameterizedTest
  @ValueSource(strings = {"", "--standardize=false", "--scale --scale-by all"})
  void aConstantColumnIsSampledAsItsValue(String options) throws IOException {
    assertThat(warnings(train(sample("constant-column.csv"), "--visible gaussian " + options)))
        .isEmpty();
    use("sample", "").succeeded();
    assertThat(Scratch.column(written(), "c")).containsOnly("0.1");
    use("impute", "--draw", "--data", write("gaps.csv", "a,b,c\n0.5,0.5,?\n")).succeeded();
    assertThat(Scratch.column(written(), "c")).containsOnly("0.1");
    assertWarned(
        use("score", "", "--data", write("other.csv", "a,b,c\n0.5,0.5,0.2\n")),
        "'c'",
        "one value in training");
  }

  @Test
  void cellsThatRunTogetherAsFloatsAreAWarning() throws IOException {
    assertWarned(train(sample("unix-times.csv"), "--visible gaussian"), "'a'", "subtract");
    assertWarned(
        train(write("t.csv", "x,y\n1.00000001,1\n1.00000002,2\n"), "--scale"), "'x'", "subtract");
    assertThat(warnings(train(write("t.csv", "x,y\n23,0.1\n41,0.3\n"), "--visible gaussian")))
        .isEmpty();
    assertThat(
            warnings(
                train(
                    write("t.csv", "x,y\n1600000023,0.1\n1700000041,0.3\n"), "--visible gaussian")))
        .isEmpty();
  }

  @Test
  void oneHugeWeightIsAWarningUntilItIsClipped() throws IOException {
    Path file = folder.resolve("m.safetensors");
    Path out = folder.resolve("out.csv");
    lcd("", "import", sample("one-huge-weight.npz"), "--out", file).succeeded();
    Rbm rbm = ModelFiles.load(file).bottom();
    assertWarned(lcd("", "sample", file, "--out", out), "30000", "-50..50");
    assertWarned(
        lcd(
            "",
            "impute",
            file,
            "--out",
            out,
            "--data",
            write("gaps.csv", "?,".repeat(rbm.visible().size() - 1) + "0\n")),
        "30000");

    float[][] clipped = rbm.weights();
    for (float[] row : clipped) {
      for (int unit = 0; unit < row.length; unit++) {
        row[unit] = Floats.constrainToRange(row[unit], -50, 50);
      }
    }
    ModelFiles.save(
        Model.of(new Rbm(rbm.visible(), clipped, rbm.visibleBias(), rbm.hiddenBias())), file);
    assertThat(warnings(lcd("--count 4000 --steps 50", "sample", file, "--out", out))).isEmpty();
    assertThat(Stats.meanOf(Scratch.numbers(written(), "v3"))).isCloseTo(0.5, within(0.03));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"log_z\"", "\"(log_z|lower|upper)\"", "\"upper\""})
  void anEditedLogZIsIgnoredAndFoundAgain(String fields) throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    train(data, "").succeeded();
    JsonNode right = lcd("--json", "evaluate", run(), "--data", data).json();
    Path kept = run().resolve("model.logz.json");
    Files.writeString(
        kept, Files.readString(kept).replaceAll("(?<field>" + fields + " : )", "${field}1"));

    assertWarned(use("score", "", "--data", data), "model.logz.json", "ignored");
    assertThat(written().get(0)).isEqualTo("free_energy");
    ObjectNode again = (ObjectNode) lcd("--json", "evaluate", run(), "--data", data).json();
    assertThat(again.get("warnings").findValuesAsText("code"))
        .containsExactly("log-z-file-damaged");
    again.putArray("warnings");
    assertThat((JsonNode) again).isEqualTo(right);
    assertThat(warnings(use("score", "", "--data", data))).isEmpty();
  }

  @Test
  void aLogZOfTheFirstReleaseStillServesScores() throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    train(data, "").succeeded();
    lcd("", "evaluate", run(), "--data", data).succeeded();
    Path kept = run().resolve("model.logz.json");
    Files.writeString(kept, Files.readString(kept).replaceAll(",\\s*\"checksum_sha256\".*", ""));
    assertThat(warnings(use("score", "", "--data", data))).isEmpty();
    assertThat(written().get(0)).contains("log_probability");
  }

  @Test
  void aModelTrainedFromJavaCarriesItsPreprocessing() throws IOException {
    Settings settings =
        Settings.of(
            Map.of(
                "visible",
                "gaussian",
                "data.path",
                write("t.csv", lines(20, row -> (1000 + row) + "," + row % 3)).toString()));
    Data rows = DataLoader.create().forTraining(settings).training();
    for (DataSet view : List.of(rows, rows.select(new int[] {3, 4, 5}))) {
      Model model = Training.on(view).set("visible", "gaussian").set("hidden", 2).run();
      assertThat(Inference.of(model).freeEnergy(DataLoader.create().forModel(model, settings)))
          .isEqualTo(Inference.of(model).freeEnergy(rows));
    }
  }

  @Test
  void aModelOfRestartedChainsIsSampledWithItsOwnSteps() throws IOException {
    train(Fixtures.twoPatterns(folder), "--set pcd.restart=true -k 3").succeeded();
    use("sample", "--steps 3").succeeded();
    List<String> own = written();
    use("sample", "").succeeded();
    assertThat(written()).isEqualTo(own);
    use("sample", "--steps 1000").succeeded();
    assertThat(written()).isNotEqualTo(own);
    assertWarned(use("sample", "--chains 2"), "sample.chains");
    lcd("", "report", run()).succeeded();
    assertThat(run().resolve("report.html")).content().contains("after 3 Gibbs steps");
  }

  @ParameterizedTest
  @CsvSource({
    "'', epochs",
    "'--trainer dbn --hidden 3,2', layers.1.epochs",
    "'--trainer dbm --hidden 3,2', joint.epochs"
  })
  void theConfigurationOfALengthenedRunRepeatsIt(String options, String key) throws IOException {
    train(Fixtures.twoPatterns(folder), options).succeeded();
    for (int epochs : new int[] {4, 5}) {
      assertWarned(
          lcd("--resume --set %s=%d".formatted(key, epochs), "train", "--out", run()),
          "over 2 of the " + epochs,
          "1%");
    }
    lcd("", "train", run().resolve("config.yaml"), "--out", folder.resolve("again")).succeeded();
    assertThat(Fixtures.bits(folder.resolve("again"))).isEqualTo(Fixtures.bits(run()));

    String replanned = "--set " + key.replace("epochs", "planned-epochs=5");
    assertThat(
            warnings(
                lcd(
                    replanned,
                    "train",
                    run().resolve("config.yaml"),
                    "--out",
                    folder.resolve("whole"))))
        .isEmpty();
    lcd("--resume " + replanned, "train", "--out", run()).refused("'planned-epochs' was 2");
  }

  @Test
  void theBoundOfABeliefNetworkIsAnEstimateWhoseIntervalHolds() throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    train(data, "--trainer dbn --hidden 3,2 --set init.deviation=1").succeeded();
    List<JsonNode> results =
        IntStream.range(0, 40)
            .mapToObj(
                seed -> lcd("--json --seed " + seed, "evaluate", run(), "--data", data).json())
            .toList();
    double mean =
        results.stream()
            .mapToDouble(result -> result.get("log_likelihood").asDouble())
            .average()
            .orElseThrow();

    assertThat(results.get(0).get("method").asText()).isEqualTo("monte-carlo");
    assertThat(results.get(0).get("log_z_method").asText()).isEqualTo("exact");
    assertThat(results)
        .filteredOn(
            result ->
                result.at("/log_likelihood_interval_95/0").asDouble() < mean
                    && mean < result.at("/log_likelihood_interval_95/1").asDouble())
        .hasSizeGreaterThanOrEqualTo(34);
  }

  @Test
  void inspectingAWideGaussianModelGivesASummary() throws IOException {
    train(
            write(
                "t.csv",
                lines(
                    5,
                    row ->
                        IntStream.range(0, 500)
                            .mapToObj(column -> row * column % 7 + ".5")
                            .collect(Collectors.joining(",")))),
            "--visible gaussian")
        .succeeded();
    assertThat(lcd("", "inspect", run()).succeeded().out().lines())
        .allMatch(line -> line.length() <= 160)
        .anyMatch(line -> line.contains("--json"));
    assertThat(inspect(run(), "").at("/preprocessing/numeric/mean")).hasSize(500);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"it\u0092s", "a\u0085b", "a\u2028b", "\u007f\ufffe", "caf\u00e9 \ud83d\ude00"})
  void anySettingSurvivesAResume(String name) throws IOException {
    Path data = write("t.csv", "a,b,x" + name + "x\n0,1,1\n1,0,2\n");
    Outcome.lcd(Fixtures.train(data, run(), "--label", "x" + name + "x", "--epochs", 1))
        .succeeded();
    lcd("--resume", "train", "--out", run()).succeeded();
  }
}
