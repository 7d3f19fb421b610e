package io.leancd.cli.internal.train;

import static io.leancd.cli.internal.Fixtures.bits;
import static io.leancd.cli.internal.Fixtures.contents;
import static io.leancd.cli.internal.Fixtures.train;
import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.api.EpochReport;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import io.leancd.cli.internal.run.RunFolder;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainCommandTest {
  @TempDir Path folder;
  private Path data;
  private Path out;

  @BeforeEach
  void writeData() throws IOException {
    data = Fixtures.twoPatterns(folder);
    out = folder.resolve("run");
  }

  @Test
  void flagsTrainTheModelOfTheSameKeysInTheLibrary() {
    JsonNode result =
        lcd(train(
                data,
                out,
                "--trainer",
                "pcd",
                "-k",
                3,
                "--chains",
                7,
                "--epochs",
                2,
                "--rate",
                0.2,
                "--step-size",
                "constant",
                "--momentum",
                0.5,
                "--weight-decay",
                0.01,
                "--visible",
                "binary",
                "--seed",
                9,
                "--sampler",
                "pdp",
                "--threads",
                2,
                "--json"))
            .json();
    float[][] rows =
        IntStream.range(0, 100)
            .mapToObj(
                row ->
                    row % 2 == 0 ? new float[] {1, 1, 1, 0, 0, 0} : new float[] {0, 0, 0, 1, 1, 1})
            .toArray(float[][]::new);
    Settings keys =
        Settings.of(
            Map.of(
                "hidden",
                4,
                "batch",
                10,
                "k",
                3,
                "chains",
                7,
                "epochs",
                2,
                "rate",
                0.2,
                "step-size",
                "constant",
                "momentum",
                0.5,
                "weight-decay",
                0.01,
                "seed",
                9));
    assertThat(ModelFiles.load(Path.of(result.get("model").asText())).layers())
        .isEqualTo(Training.on(rows).settings(keys).run().layers());
    assertThat(new RunFolder(out).metrics().read())
        .extracting(EpochReport::epoch)
        .containsExactly(1, 2);
    assertThat(out.resolve("report.html")).doesNotExist();
  }

  @Test
  void theWrittenConfigurationRepeatsTheRun() throws IOException {
    lcd(train(Path.of("").toAbsolutePath().relativize(data), out, "--epochs", 2, "--flip"))
        .succeeded();
    assertThat(Files.readString(out.resolve("config.yaml")))
        .contains("\nseed: 1\n", "\nrate: ", "\ndata.flip: true\n")
        .doesNotContain("\nout:");
    lcd("train", out.resolve("config.yaml"), "--out", folder.resolve("again")).succeeded();
    assertThat(bits(folder.resolve("again"))).isEqualTo(bits(out));
  }

  @Test
  void pathsStartFromTheFileAndFlagsOverrideIt() throws IOException {
    Path config = Files.createDirectory(folder.resolve("configs")).resolve("a.yaml");
    Files.writeString(
        config, "data: ../patterns.csv\nout: ../run\nhidden: 3\nepochs: 5\nreport: no\n");
    assertThat(lcd("train", config, "--epochs", 1, "--quiet").succeeded().err().lines())
        .allMatch(line -> line.startsWith("Warning: ") && line.contains("more --epochs"));
    JsonNode model = lcd("inspect", out.resolve("model.safetensors"), "--json").json();
    assertThat(model.get("visible").asInt()).isEqualTo(6);
    assertThat(model.get("hidden").toString()).isEqualTo("[3]");
    assertThat(model.at("/settings/epochs").asInt()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --set       | epocs=3       | Unknown setting 'epocs'; did you mean 'epochs'?
          --set       | rows=3        | did you mean 'data.rows'?
          --set       | zzzzzzzz=3    | Unknown setting 'zzzzzzzz'
          --sampler   | fast          | Unknown sampler 'fast'; choose one of
          --trainer   | sgd           | Unknown trainer 'sgd'; choose one of
          --step-size | cosh          | Unknown step size policy 'cosh'; choose one of
          -k          | -1            | Setting 'k' is '-1'; give a whole number of at least 1
          --rate      | 0,1           | Setting 'rate' is '0,1'; give a number above 0
          --visible   | poisson       | give one of binary, gaussian, categorical
          --plugins   | no-such-place | no such file or folder
          """)
  void badSettingGetsOneLineAndLeavesNoFolder(String flag, String value, String message) {
    Outcome outcome = lcd(train(data, out, flag, value, "--quiet"));
    outcome.refused(message);
    assertThat(outcome.err()).hasLineCount(1).hasSizeLessThan(200);
    assertThat(out).doesNotExist();
  }

  @Test
  void missingFilesAreNamed() {
    lcd(train(folder.resolve("none.csv"), out)).refused("none.csv");
    lcd("train", folder.resolve("none.yaml"), "--out", out).refused("none.yaml", "no such file");
    lcd("train", "--out", out).refused("--data");
    lcd("train", data, "--out", out).refused("put --data before it");
    assertThat(out).doesNotExist();
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    var before = contents(folder);
    lcd(train(data, folder)).refused("is not empty", "--out");
    lcd(train(data, folder, "--resume")).refused("holds no run to resume");
    lcd(train(data, data)).refused("is a file");
    assertThat(contents(folder)).isEqualTo(before);

    lcd(train(data, out, "--epochs", 1)).succeeded();
    var finished = contents(out);
    lcd(train(data, out, "--epochs", 1)).refused("is not empty", "--resume");
    assertThat(contents(out)).isEqualTo(finished);
  }

  @Test
  void folderThatCannotBeMadeIsNamed() {
    lcd(train(data, data.resolve("run"))).failed(1, "Cannot write to", "patterns.csv");
  }

  @Test
  void runsWithoutFolderGetOneEach() {
    assertThat(Stream.generate(() -> RunFolder.createUnder(folder.resolve("runs")).path()).limit(3))
        .doesNotHaveDuplicates()
        .allMatch(Files::isDirectory);
  }

  @Test
  void pluginsAndSettingsAreListed() {
    assertThat(lcd("plugins", "--json").json().get("sampler").findValuesAsText("name"))
        .contains("plain", "pdp");
    assertThat(lcd("plugins", "--settings", "--json").json().findValuesAsText("key"))
        .contains("k", "momentum", "data.rows", "report.samples");
    assertThat(lcd("plugins", "--settings", "--markdown").succeeded().out())
        .contains(
            "| `batch` | `--batch` | `100` | Rows in each update; about 400 under ptt unless set"
                + " |");
  }
}
