package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Outcome.lcd;
import static io.leancd.cli.internal.use.Scratch.column;
import static io.leancd.cli.internal.use.Scratch.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.cli.internal.Cancellation;
import io.leancd.core.Inference;
import io.leancd.core.ModelFiles;
import io.leancd.core.testing.Fixtures;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transform, score, sample and impute on tables and images. */
class ModelCommandsTest {
  private Scratch files;
  private Path model;
  private Path rows;

  @BeforeEach
  void writeModelAndRows(@TempDir Path folder) throws IOException {
    files = new Scratch(folder);
    model = files.save(Fixtures.T);
    rows = files.write("rows.csv", "name,x,y,z", "ann,1,0,1", "=bob,1,1,0");
  }

  @Test
  void transformKeepsIdsAsText() throws IOException {
    List<String> lines =
        files.lines("h.csv", "transform", model, "--data", rows, "--set", "data.id=name");
    assertThat(numbers(lines, "h1")[0]).isCloseTo(0.182426, within(1e-6));
    assertThat(numbers(lines, "h2")[0]).isCloseTo(0.562177, within(1e-6));
    assertThat(column(lines, "name").get(0)).isEqualTo("ann");
    assertThat(column(lines, "name").get(1)).contains("'=bob");
  }

  @Test
  void scoreAddsProbabilitiesOnceLogZIsKnown() throws IOException {
    Path plain = files.write("plain.csv", "1,0,1", "1,1,0");
    List<String> lines = files.lines("s.csv", "score", model, "--data", plain);
    assertThat(lines.get(0)).isEqualTo("free_energy");
    assertThat(numbers(lines, "free_energy")[0]).isCloseTo(-1.527353, within(1e-6));

    lcd("evaluate", model, "--data", plain).succeeded();
    assertThat(numbers(files.lines("s.csv", "score", model, "--data", plain), "log_probability"))
        .containsExactly(new double[] {Math.log(0.084927), Math.log(0.275149)}, within(1e-5));
    Path grey = files.write("grey.csv", "1,0.5,1");
    assertThat(files.lines("s.csv", "score", model, "--data", grey).get(0))
        .isEqualTo("free_energy");

    files.save(Fixtures.rbm(Units.binary(3), 2, 1, 1));
    assertThat(files.lines("s.csv", "score", model, "--data", plain).get(0))
        .isEqualTo("free_energy");
  }

  @Test
  void scoreComparesWithAReferenceAndScansItsFlips() throws IOException {
    List<String> lines =
        files.lines(
            "s.csv", "score", model, "--data", rows, "--set", "data.id=name", "--reference", "ann");
    assertThat(numbers(lines, "log_odds"))
        .containsExactly(new double[] {0, Math.log(0.275149 / 0.084927)}, within(1e-4));

    lines =
        files.lines(
            "s.csv", "score", model, "--data", files.write("one.csv", "1,0,1"), "--mutants");
    assertThat(column(lines, "to")).containsExactly("0", "1", "0");
    assertThat(numbers(lines, "log_odds"))
        .containsExactly(
            DoubleStream.of(0.089592, 0.152230, 0.089520)
                .map(p -> Math.log(p / 0.084927))
                .toArray(),
            within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"?", "", "NA"})
  void imputeFillsGapsAndNothingElse(String gap) throws IOException {
    Path gaps = files.write("gaps.csv", "x,y,z", "1," + gap + ",1", "0.0,1,0.250");
    List<String> lines = files.lines("full.csv", "impute", model, "--data", gaps, "--chains", 400);
    assertThat(lines.get(1)).startsWith("1,").endsWith(",1");
    assertThat(numbers(lines, "y")[0]).isCloseTo(0.641894, within(0.005));
    assertThat(lines.get(2)).isEqualTo("0.0,1,0.250");
    assertThat(files.lines("full.csv", "impute", model, "--data", gaps, "--draw").get(1))
        .isIn("1,0,1", "1,1,1");
  }

  @Test
  void samplesAndFillingsAreInTheDatasOwnUnits() throws IOException {
    Random random = new Random(1);
    String[] table = new String[201];
    Arrays.setAll(
        table,
        row ->
            row == 0
                ? "height,mass"
                : (170 + 10 * random.nextGaussian()) + "," + (7000 + 500 * random.nextGaussian()));
    model = files.train(files.write("people.csv", table), Map.of("visible", "gaussian"));
    double[] masses =
        numbers(files.lines("new.csv", "sample", model, "--count", 500, "--steps", 20), "mass");
    assertThat(Arrays.stream(masses).average().orElseThrow()).isCloseTo(7000, within(150.0));
    assertThat(Arrays.stream(masses).max().orElseThrow()).isBetween(7700.0, 9700.0);

    Path gap = files.write("gap.csv", "height,mass", "171.123456789,?");
    List<String> lines = files.lines("full.csv", "impute", model, "--data", gap);
    assertThat(column(lines, "height")).containsExactly("171.123456789");
    assertThat(numbers(lines, "mass")[0]).isCloseTo(7000, within(200.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"new.csv", "new.npy", "new.tsv"})
  void samplesFeedBackIntoScoreWithNoFlags(String name) throws IOException {
    Path data =
        files.write("grey.csv", "id,a,b,c,kind", "p,0,255,200,x", "q,255,10,0,y", "r,255,0,255,x");
    model =
        files.train(
            data,
            Map.of(
                "data.binarize",
                "threshold",
                "data.flip",
                true,
                "data.id",
                "id",
                "data.label",
                "kind"));
    files.run(name, "sample", model, "--count", 20, "--steps", 5).succeeded();
    Inference inference = Inference.of(ModelFiles.load(model));
    assertThat(
            numbers(
                files.lines("s.csv", "score", model, "--data", files.path(name)), "free_energy"))
        .containsExactly(
            inference.freeEnergy(inference.set("sample.steps", 5).sample(20)), within(1e-5));
  }

  @Test
  void samplesCanTakeTheTrainingFilesLayout() throws IOException {
    model =
        files.train(
            files.write("people.hapt", "Real A1 0 1 1", "Real A2 1 0 0", "Real A3 1 0 1"),
            Map.of("data.id", "1,2"));
    List<String> lines = files.lines("new.hapt", "sample", model, "--count", 4, "--like-training");
    assertThat(lines)
        .hasSize(4)
        .doesNotHaveDuplicates()
        .allMatch(line -> line.matches("\\S+ \\S+( [01]){3}"));
    assertThat(files.lines("s.csv", "score", model, "--data", files.path("new.hapt"))).hasSize(5);
  }

  @Test
  void everySamplerGivesTheSameFile() throws IOException {
    model = files.save(Fixtures.rbm(Units.binary(70), 40, 0.2, 1));
    Set<List<String>> results = new HashSet<>();
    List<Sampler> samplers = Plugins.installed().all(Sampler.class);
    for (Sampler sampler : samplers) {
      results.add(
          files.lines(
              "new.csv",
              "sample",
              model,
              "--count",
              150,
              "--steps",
              60,
              "--temperature",
              0.8,
              "--sampler",
              sampler.name(),
              "--threads",
              1 + samplers.indexOf(sampler)));
    }
    assertThat(samplers).hasSizeGreaterThan(1);
    assertThat(results).hasSize(1);
  }

  @Test
  void aSheetShowsEachSample() throws IOException {
    files.run("new.png", "sample", model).refused("not pictures");
    model =
        files.save(
            new Rbm(
                Units.binary(4), new float[4][1], new float[] {30, -30, -30, 30}, new float[1]));
    files.run("new.png", "sample", model, "--count", 2_000_000_000).refused("write fewer");
    files.run("new.png", "sample", model, "--count", 4).succeeded();
    BufferedImage sheet = ImageIO.read(files.path("new.png").toFile());
    assertThat(sheet.getRaster().getPixels(4, 4, 2, 2, new int[4])).containsExactly(255, 0, 0, 255);
  }

  @ParameterizedTest
  @ValueSource(strings = {"transform", "score", "impute", "sample"})
  void noInputIsOverwritten(String command) throws IOException {
    Path data = files.write("plain.csv", "1,0,1");
    Files.createSymbolicLink(files.path("link.csv"), data);
    for (String out : List.of("plain.csv", "./plain.csv", "link.csv", "model.safetensors")) {
      files.run(out, command, model, "--data", data).refused("would overwrite");
    }
    files.run("absent/new.csv", command, model, "--data", data).refused("no folder");
    assertThat(data).hasContent("1,0,1");
    assertThat(ModelFiles.load(model).bottom()).isEqualTo(Fixtures.T);
  }

  @Test
  void aCancelledRunLeavesTheEarlierFile() throws IOException {
    Path out = files.write("new.csv", "earlier");
    Cancellation cancelled = new Cancellation();
    cancelled.request();
    assertThat(lcd(cancelled, "sample", model, "--out", out).exitCode()).isEqualTo(1);
    assertThat(out).hasContent("earlier");
    assertThat(files.folder()).isDirectoryNotContaining("glob:**.partial");
  }

  @Test
  void optionsThatWouldDoNothingAreRefused() {
    files.run("new.csv", "sample", model, "--thin", 5).refused("--chains");
    files.run("new.csv", "sample", model, "--hold", 1).refused("--data");
    files.run("new.csv", "sample", model, "--rows", 1).refused("--data");
    files.run("new.csv", "sample", model, "--count", 0).refused("at least 1");
    files.run("new.csv", "sample", model, "--set", "epochs=1").refused("epochs");
  }
}
