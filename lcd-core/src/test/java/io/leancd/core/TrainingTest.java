package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingTest {
  private static final float[][] ROWS = Fixtures.rows(Units.binary(12), 40, 1);

  private static float[][] repeated(int times, float[]... patterns) {
    return Arrays.stream(patterns)
        .flatMap(pattern -> Collections.nCopies(times, pattern).stream())
        .toArray(float[][]::new);
  }

  @ParameterizedTest
  @CsvSource({"cd,10", "cd,100", "pcd,10", "pcd,100"})
  void aShortOrOversizedBatchStillLearns(String trainer, int batch) {
    Rbm rbm =
        Training.on(repeated(11, new float[] {1, 1, 1}))
            .settings(
                Settings.of(
                    Map.of(
                        "trainer",
                        trainer,
                        "batch",
                        batch,
                        "hidden",
                        4,
                        "epochs",
                        200,
                        "rate",
                        0.2,
                        "init.visible-bias",
                        "zero")))
            .run()
            .bottom();
    double[][] moments = new Textbook(rbm).modelMoments();
    assertThat(Stream.of(0, 1, 2).map(i -> moments[i][4])).allMatch(on -> on > 0.9);
  }

  @ParameterizedTest
  @CsvSource({"cd,100,false", "pcd,100,false", "pcd,10,false", "pcd,100,true"})
  void twoPatternsAreLearned(String trainer, int chains, boolean restart) {
    float[][] rows = repeated(50, new float[] {1, 1, 1, 0, 0, 0}, new float[] {0, 0, 0, 1, 1, 1});
    Training training =
        Training.on(rows)
            .settings(
                Settings.of(
                    Map.of(
                        "trainer",
                        trainer,
                        "chains",
                        chains,
                        "pcd.restart",
                        restart,
                        "hidden",
                        4,
                        "momentum",
                        0,
                        "rate",
                        0.2)));
    assertThat(new Textbook(training.set("epochs", 0).run().bottom()).logLikelihood(rows))
        .isCloseTo(-4.159, within(0.01));
    assertThat(new Textbook(training.set("epochs", 600).run().bottom()).logLikelihood(rows))
        .isGreaterThan(-1.5);
  }

  @Test
  void nltcsReachesThePublishedRange() throws IOException {
    Rbm rbm =
        Training.on(nltcs("train"))
            .settings(
                Settings.of(
                    Map.of(
                        "hidden", 16, "trainer", "pcd", "k", 5, "epochs", 50, "batch", 100, "rate",
                        0.05)))
            .run()
            .bottom();
    double logLikelihood = new Textbook(rbm).logLikelihood(nltcs("test"));
    System.out.println("nltcs test log-likelihood: " + logLikelihood);
    assertThat(logLikelihood).isGreaterThan(-6.2);
  }

  private static float[][] nltcs(String part) throws IOException {
    return Files.readAllLines(Fixtures.realData("nltcs/nltcs." + part + ".data")).stream()
        .map(line -> Floats.toArray(Stream.of(line.split(",")).map(Float::valueOf).toList()))
        .toArray(float[][]::new);
  }

  @ParameterizedTest
  @ValueSource(strings = {"binary", "gaussian"})
  void constantColumnsLeaveTheLikelihoodFinite(String visible) {
    float[][] rows = repeated(10, new float[] {0, 1, 0}, new float[] {0, 1, 1});
    Rbm rbm =
        Training.on(rows)
            .set("visible", visible)
            .set("centering", true)
            .set("hidden", 3)
            .set("epochs", 100)
            .run()
            .bottom();
    assertThat(new Textbook(rbm).logLikelihood(rows)).isFinite();
  }

  @Test
  void divergenceNamesTheUpdateAndTheRemedy() {
    Training training =
        Training.on(Fixtures.rows(Units.gaussian(8, 1), 200, 1))
            .set("visible", "gaussian")
            .trainer("renewed")
            .set("rate", 10);
    assertThatThrownBy(training::run)
        .isInstanceOf(LcdException.class)
        .hasMessageMatching("Training diverged at update \\d+.*tenth of the rate.*");
  }

  @Test
  void rowsOfWeightZeroAreAsIfAbsent() {
    DataSet all = DataSet.of(Fixtures.probabilities(12, 1, 1)[0], ROWS[1], ROWS[2], ROWS[3]);
    assertThat(Training.on(all.withWeights(new double[] {0, 0, 1, 1})).run().bottom())
        .isEqualTo(Training.on(DataSet.of(ROWS[2], ROWS[3])).run().bottom());
    assertThatThrownBy(Training.on(all.withWeights(new double[] {1, -1, 1, 1}))::run)
        .hasMessageContaining("Row 2 has weight -1");
    assertThatThrownBy(Training.on(all.withWeights(new double[4]))::run)
        .hasMessageContaining("Every row has weight 0");
  }

  @Test
  void anUntrainedCategoricalModelHasTheSitesFrequencies() {
    Units units = Units.categorical(List.of(4, 2, 3));
    Rbm rbm =
        Training.on(Fixtures.data(units, 2000, 1))
            .set("hidden", 2)
            .set("epochs", 0)
            .set("init.deviation", 0)
            .run()
            .bottom();
    double[][] data = new Textbook(rbm).moments(Fixtures.rows(units, 2000, 1));
    assertThat(rbm.visible()).isEqualTo(units);
    assertThat(new Textbook(rbm).visibleMeans(new float[2]))
        .containsExactly(
            IntStream.range(0, 9).mapToDouble(i -> data[i][2]).toArray(), within(1e-3));
  }

  @Test
  void biasesCanBeSwitchedOff() {
    Rbm rbm = Training.on(ROWS).set("biases", false).set("centering", true).run().bottom();
    assertThat(rbm.visibleBias()).containsOnly(0);
    assertThat(rbm.hiddenBias()).containsOnly(0);
  }

  @Test
  void theSeedDecidesTheModel() {
    assertThat(Training.on(ROWS).set("seed", 2).run().bottom())
        .isEqualTo(Training.on(ROWS).set("seed", 2).run().bottom())
        .isNotEqualTo(Training.on(ROWS).set("seed", 3).run().bottom());
  }

  @ParameterizedTest
  @CsvSource({"constant,0.4,0.4,0.4", "linear,0.4,0.301,0.202", "inverse-time,0.4,0.266667,0.2"})
  void ratesFollowTheirFormulas(String policy, double first, double second, double third) {
    List<Double> rates = new ArrayList<>();
    Training.on(ROWS)
        .settings(
            Settings.of(
                Map.of("step-size", policy, "rate", 0.4, "epochs", 4, "inverse-time.halved-at", 2)))
        .monitor(
            new Monitor() {
              @Override
              public void epoch(EpochReport report) {
                rates.add(report.number("rate").orElseThrow());
              }
            })
        .run();
    assertThat(rates.stream().limit(3).mapToDouble(x -> x).toArray())
        .containsExactly(new double[] {first, second, third}, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({
    "255,outside 0..1; scale the data (`data.scale=true`)",
    "-1,outside 0..1",
    "Infinity,infinite"
  })
  void aBadCellIsNamed(float cell, String message) {
    assertThatThrownBy(Training.on(new float[][] {{0, 1, 0}, {1, 0, cell}})::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("Row 2, column 3", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "epoch|3|did you mean 'epochs'",
        "learning_rate|3|did you mean 'rate'",
        "k|-1|at least 1",
        "rate|fast|a number above 0",
        "sampler|quick|choose one of",
        "hidden|4,4|`trainer=dbn`",
        "layers.1.k|2|names no layer",
        "visible|categorical|one-hot",
        "inverse-time.halved-at|0|above 0"
      })
  void aBadSettingGetsItsRemedy(String key, String value, String remedy) {
    assertThatThrownBy(Training.on(ROWS).set(key, value)::resolve)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(remedy);
  }

  @Test
  void resolvedSettingsRerunTheSameModel() {
    Training training = Training.on(ROWS).set("optimizer", "adam");
    assertThat(training.resolve().asMap()).containsKeys("rate", "seed", "adam.beta1");
    assertThat(Training.on(ROWS).settings(training.resolve()).run().bottom())
        .isEqualTo(training.run().bottom());
  }
}
