package io.leancd.cli.internal.use;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.PairedStatsAccumulator;
import com.google.common.primitives.Doubles;
import io.leancd.api.Rbm;
import io.leancd.core.ModelFiles;
import io.leancd.core.testing.PlainUnit;
import io.leancd.datasets.NumericArray;
import io.leancd.datasets.internal.write.NpzOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpinsAndHiddenTypesTest extends Commands {
  /** Four spins that mostly agree. */
  private Path spins(String up) throws IOException {
    Random random = new Random(1);
    return write(
        "spins.csv",
        lines(
            300,
            row ->
                IntStream.range(0, 4)
                    .mapToObj(spin -> (row % 2 == 0) == (random.nextInt(10) > 0) ? up : "-1")
                    .collect(Collectors.joining(","))));
  }

  private Path allStates() throws IOException {
    return write(
        "all.csv",
        lines(
            16,
            row ->
                IntStream.range(0, 4)
                    .mapToObj(spin -> "" + spin(row, spin))
                    .collect(Collectors.joining(","))));
  }

  private static int spin(int state, int unit) {
    return 2 * (state >> unit & 1) - 1;
  }

  private double[] freeEnergies(Path model) throws IOException {
    return Scratch.numbers(
        new Scratch(folder).lines("scores.csv", "score", model, "--data", allStates()),
        "free_energy");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "+1", "1.0"})
  void spinsTrainWithoutAFlagAndAreSampledAsSpins(String up) throws IOException {
    train(spins(up), "").succeeded();
    use("sample", "--count 20").succeeded();

    assertThat(written().stream().skip(1)).hasSize(20).allMatch(row -> row.matches("(-?1,){3}-?1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--scale", "--flip"})
  void laterBitsAreTheSpinsThatTheyStandFor(String flags) throws IOException {
    train(spins("1"), "--set init.deviation=1 " + flags).succeeded();
    use("transform", "", "--data", write("later.csv", "-1,1,-1,1\n1,1,-1,-1\n")).succeeded();
    List<String> expected = written();

    use("transform", "", "--data", write("bits.csv", "0,1,0,1\n1,1,0,0\n")).succeeded();

    assertThat(written()).isEqualTo(expected);
  }

  @Test
  void aModelOfSpinsStaysOneWhenTrainedFurtherOnBits() throws IOException {
    train(spins("1"), "").succeeded();
    Path further = folder.resolve("further");
    Path bits = write("bits.csv", "0,0,0,0\n1,1,1,1\n".repeat(20));

    lcd("--epochs 1 --set report=false", "train", "--init", run(), "--data", bits, "--out", further)
        .succeeded();

    assertThat(new Scratch(folder).lines("drawn.csv", "sample", further).stream().skip(1))
        .isNotEmpty()
        .allMatch(row -> row.matches("(-?1,){3}-?1"));
  }

  @Test
  void aLaterCellThatIsNoSpinIsRefused() throws IOException {
    train(spins("1"), "").succeeded();
    Path three = write("three.csv", "-1,0,1,1\n");

    use("score", "", "--data", three).refused("0 among its spins", "--preprocessed");
    use("score", "--preprocessed=false", "--data", three).succeeded();
    use("sample", "--given 1=0").refused("not a spin");
    use("sample", "--given 1=7").refused("not a spin");
    use("sample", "--given 1=-1").succeeded();
    assertThat(written().stream().skip(1)).isNotEmpty().allMatch(row -> row.startsWith("-1,"));
  }

  @Test
  void aSymmetricModelOfLopsidedRowsIsToldSo() throws IOException {
    Path rows = write("up.csv", lines(400, row -> row % 10 == 0 ? "-1,-1,-1,-1" : "1,1,1,1"));
    train(rows, "--symmetric --epochs 100").succeeded();

    assertThat(lcd("", "check", run(), "--data", rows).err()).contains("leave out --symmetric");
  }

  @Test
  void aThirdValueIsNoSpin() throws IOException {
    train(write("three.csv", "-1,1\n0,1\n1,-1\n"), "").refused("outside 0..1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"binary", "gaussian", "relu", "drelu"})
  void anExportInSpinsHasTheModelsEnergyAndComesBack(String type) throws IOException {
    train(spins("1"), "--epochs 20 --set init.deviation=0.5 --hidden-type " + type).succeeded();
    Path export = folder.resolve("spins.npz");
    lcd("--spins", "export", run(), "--out", export).succeeded();
    lcd("", "import", export, "--out", folder.resolve("back.safetensors")).succeeded();
    double[] energies = freeEnergies(run());
    Rbm rbm = ModelFiles.load(run().resolve("model.safetensors")).bottom();
    double[] weights = NumericArray.read(export, "weights").values();
    double[] fields = NumericArray.read(export, "visible_bias").values();
    double[] biases = NumericArray.read(export, "hidden_bias").values();

    double[] sums = energies.clone();
    for (int state = 0; state < 16; state++) {
      for (int unit = 0; unit < 4; unit++) {
        sums[state] += fields[unit] * spin(state, unit);
      }
      for (int hidden = 0; hidden < 3; hidden++) {
        double input = biases[hidden];
        for (int unit = 0; unit < 4; unit++) {
          input += weights[3 * unit + hidden] * spin(state, unit);
        }
        sums[state] +=
            type.equals("binary")
                ? Math.log(Math.cosh(input))
                : PlainUnit.of(rbm.hiddenType(), rbm.potential(), hidden, input).logPartition();
      }
    }

    assertThat(Doubles.max(sums) - Doubles.min(sums)).isLessThan(1e-4);
    assertThat(freeEnergies(folder.resolve("back.safetensors")))
        .containsExactly(energies, within(1e-4));
  }

  @Test
  void anotherProgramsArraysAreImportedAsAsked() throws IOException {
    Path file = folder.resolve("theirs.npz");
    try (NpzOutput arrays = new NpzOutput(Files.newOutputStream(file))) {
      arrays.matrix("weights", new float[][] {{1}, {1}, {0}, {0}});
      arrays.vector("visible_bias", new float[] {0, 0, 0.25f, 0});
      arrays.vector("hidden_bias", new float[1]);
      arrays.vector("hidden_gamma", new float[] {2});
    }
    Path model = folder.resolve("theirs.safetensors");

    lcd("--spins", "import", file, "--out", model)
        .refused("hidden_gamma", "--hidden-type gaussian or --hidden-type relu");
    lcd("--hidden-type drelu", "import", file, "--out", model).refused("--hidden-type gaussian");
    lcd("--spins --hidden-type gaussian", "import", file, "--out", model).succeeded();

    // log P is (s₀ + s₁)² / 4 + s₂ / 4, but for a constant.
    double[] energies = freeEnergies(model);
    assertThat(new double[] {energies[1] - energies[0], energies[0] - energies[4]})
        .containsExactly(new double[] {1, 0.5}, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gaussian", "relu", "drelu"})
  void everyCommandTakesATableUnderContinuousUnits(String type) throws IOException {
    Path table =
        write(
            "table.csv",
            "size,colour,kind\n"
                + lines(
                    120,
                    row ->
                        (row % 2 * 10 + row % 7)
                            + ","
                            + (row % 11 == 0 ? "" : row % 2 == 0 ? "red" : "blue")
                            + ","
                            + (row % 2 == 0 ? "a" : "b")));
    train(
            table,
            "--visible table --target kind --trainer renewed --epochs 200 --hidden-type " + type)
        .succeeded();

    assertThat(use("predict", "--json", "--data", table).json().get("error").asDouble()).isZero();
    for (String command :
        List.of("impute", "reconstruct", "score", "contacts", "export", "transform")) {
      use(command, "", "--data", table).succeeded();
    }
    Path features = Files.copy(folder.resolve("out.csv"), folder.resolve("features.csv"));
    use("reconstruct", "", "--features", features).succeeded();
    assertThat(written()).hasSize(121);
    assertThat(lcd("--json", "inspect", run()).json().get("hidden_type").asText()).isEqualTo(type);
    lcd("", "report", run()).succeeded();
    assertThat(Files.readString(run().resolve("report.html")))
        .contains("mean state")
        .doesNotContain("saturated");
  }

  @Test
  void aStackIsRefusedByTheFlagsName() throws IOException {
    train(spins("1"), "--hidden 3,2 --trainer dbn --hidden-type drelu")
        .refused("--hidden-type drelu", "stack");
    train(spins("1"), "--hidden 3,2 --trainer dbm --symmetric").refused("--symmetric", "stack");
  }

  @Test
  void theRecipeFindsPlantedAssemblies() throws IOException {
    Random random = new Random(1);
    Path frames =
        write(
            "frames.csv",
            lines(
                1500,
                row -> {
                  int active =
                      IntStream.range(0, 5)
                          .map(assembly -> random.nextInt(20) == 0 ? 1 << assembly : 0)
                          .sum();
                  return IntStream.range(0, 150)
                      .mapToObj(
                          cell ->
                              random.nextDouble() < ((active >> cell / 20 & 1) == 1 ? 0.5 : 0.01)
                                  ? "1"
                                  : "0")
                      .collect(Collectors.joining(","));
                }));

    lcd(
            "--set report=false",
            "train",
            "../examples/recording.yaml",
            "--data",
            frames,
            "--out",
            run())
        .succeeded();

    Rbm rbm = ModelFiles.load(run().resolve("model.safetensors")).bottom();
    assertThat(IntStream.range(0, 5))
        .allMatch(
            assembly ->
                IntStream.range(0, rbm.hidden().size())
                    .anyMatch(
                        unit -> {
                          PairedStatsAccumulator pairs = new PairedStatsAccumulator();
                          IntStream.range(0, 150)
                              .forEach(
                                  cell ->
                                      pairs.add(
                                          cell / 20 == assembly ? 1 : 0, rbm.weight(cell, unit)));
                          return pairs.pearsonsCorrelationCoefficient() > 0.8;
                        }));
  }
}
