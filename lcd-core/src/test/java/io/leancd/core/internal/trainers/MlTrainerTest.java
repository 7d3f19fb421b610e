package io.leancd.core.internal.trainers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.BadInputException;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.Training;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.statistics.ExactStatistics;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MlTrainerTest {
  /** Both orientations of the enumeration, in one chunk and in many, for each type of unit. */
  static Stream<Arguments> shapes() {
    return Stream.of(
        Arguments.of(Units.binary(5), 3),
        Arguments.of(Units.binary(4), 37),
        Arguments.of(Units.binary(1), 1),
        Arguments.of(Units.binary(300), 13),
        Arguments.of(Units.gaussian(35, 2), 4),
        Arguments.of(Units.categorical(List.of(3, 1, 33, 2)), 5));
  }

  private static Training oneUpdate(Units visible, int hidden, int rows) {
    return Training.on(Fixtures.data(visible, rows, 1))
        .set("centering", false)
        .set("momentum", 0)
        .settings(
            Settings.of(
                Map.of(
                    "trainer",
                    "ml",
                    "hidden",
                    hidden,
                    "sigma",
                    visible.sigma(),
                    "visible",
                    visible.type().name(),
                    "epochs",
                    1,
                    "batch",
                    rows,
                    "rate",
                    1,
                    "step-size",
                    "constant",
                    "init.deviation",
                    0.3)));
  }

  /** By the visible states where they are fewer, which the textbook does not do. */
  private static double[][] modelMoments(Rbm rbm) {
    Textbook textbook = new Textbook(rbm);
    if (rbm.hiddenSize() < 20) {
      return textbook.modelMoments();
    }
    double logZ =
        Textbook.logSumExp(
            textbook.visibleStates().stream().mapToDouble(v -> -textbook.freeEnergy(v)));
    double[][] moments = new double[rbm.visible().size() + 1][rbm.hiddenSize() + 1];
    for (float[] v : textbook.visibleStates()) {
      double share = Math.exp(-textbook.freeEnergy(v) - logZ);
      double[][] own = textbook.moments(v);
      for (int i = 0; i < own.length; i++) {
        for (int j = 0; j < own[i].length; j++) {
          moments[i][j] += share * own[i][j];
        }
      }
    }
    return moments;
  }

  private static void assertStepIsGradient(Training training, float[][] rows, double tolerance) {
    Rbm before = training.set("epochs", 0).run().bottom();
    Rbm after = training.run().bottom();
    double[][] data = new Textbook(before).moments(rows);
    double[][] model = modelMoments(before);
    int visible = before.visible().size();
    int hidden = before.hiddenSize();
    double coupling = Math.pow(before.visible().sigma(), -2);
    for (int i = 0; i < visible; i++) {
      for (int j = 0; j < hidden; j++) {
        assertThat((double) after.weight(i, j) - before.weight(i, j))
            .isCloseTo(coupling * (data[i][j] - model[i][j]), within(tolerance));
      }
      assertThat((double) after.visibleBias()[i] - before.visibleBias()[i])
          .isCloseTo(coupling * (data[i][hidden] - model[i][hidden]), within(tolerance));
    }
    for (int j = 0; j < hidden; j++) {
      assertThat((double) after.hiddenBias()[j] - before.hiddenBias()[j])
          .isCloseTo(data[visible][j] - model[visible][j], within(tolerance));
    }
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void anExactUpdateIsTheGradientOfTheLikelihood(Units visible, int hidden) {
    assertStepIsGradient(
        oneUpdate(visible, hidden, 50).set("ml.gradient", "exact"),
        Fixtures.rows(visible, 50, 1),
        1e-4);
  }

  @Test
  void aLongRunComesCloseToTheGradientWhereOneStepDoesNot() {
    int rows = 20_000;
    Units visible = Units.binary(4);
    Training training = oneUpdate(visible, 3, rows).set("init.deviation", 2);
    // Four standard errors of a mean of numbers from 0 to 1.
    double tolerance = 4 * 0.5 / Math.sqrt(rows);
    assertStepIsGradient(training.set("ml.steps", 100), Fixtures.rows(visible, rows, 1), tolerance);
    assertThatThrownBy(
            () ->
                assertStepIsGradient(
                    training.set("ml.steps", 1), Fixtures.rows(visible, rows, 1), tolerance))
        .isInstanceOf(AssertionError.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cd", "pcd", "ml"})
  void everyTrainersLongRunFindsTheGradientOfCategoricalUnits(String trainer) {
    int rows = 20_000;
    Units visible = Units.categorical(List.of(3, 2, 4));
    assertStepIsGradient(
        oneUpdate(visible, 3, rows)
            .set("init.deviation", 1)
            .set("trainer", trainer)
            .set(trainer.equals("ml") ? "ml.steps" : "k", 30),
        Fixtures.rows(visible, rows, 1),
        4 * 0.5 / Math.sqrt(rows));
  }

  @Test
  void runsAThousandStepsByDefault() {
    Training training = oneUpdate(Units.binary(5), 3, 10);
    assertThat(training.run().bottom())
        .isEqualTo(training.set("trainer", "cd").set("k", 1000).run().bottom());
  }

  private static float[][] exactProducts(Rbm rbm) {
    ExactStatistics statistics = new ExactStatistics(Parameters.of(rbm), new ThreadTeam(1));
    statistics.compute();
    float[][] products = new float[rbm.visible().size()][rbm.hiddenSize()];
    statistics.addGroup(0, 1, products, new float[Weights.GROUP], 0);
    return products;
  }

  @Test
  void findsTheMomentsOfModelT() {
    float[][] products = exactProducts(Fixtures.T);
    assertThat(products[0]).containsExactly(new float[] {0.397360f, 0.300322f}, within(2e-6f));
    assertThat(products[1]).containsExactly(new float[] {0.477682f, 0.415282f}, within(2e-6f));
    assertThat(products[2]).containsExactly(new float[] {0.162864f, 0.324167f}, within(2e-6f));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 3, 200})
  void staysExactWhenTheStatesAreEqualOrFarApart(double deviation) {
    Rbm rbm = Fixtures.rbm(Units.binary(15), 14, deviation, 3);
    double[][] expected = new Textbook(rbm).modelMoments();
    float[][] products = exactProducts(rbm);
    for (int i = 0; i < 15; i++) {
      for (int j = 0; j < 14; j++) {
        assertThat((double) products[i][j]).isCloseTo(expected[i][j], within(1e-4));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gibbs", "exact"})
  void givesTheSameBitsOnAnyThreadsAndAfterAResume(String gradient, @TempDir Path folder) {
    Training training =
        oneUpdate(Units.binary(200), 16, 40)
            .set("ml.gradient", gradient)
            .set("ml.steps", 20)
            .set("rate", 0.1)
            .set("epochs", 2);
    Rbm expected = training.set("threads", 1).run().bottom();
    assertThat(training.set("threads", 3).run().bottom()).isEqualTo(expected);
    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    saved.set("epochs", 1).run();
    assertThat(saved.resume().run().bottom()).isEqualTo(expected);
  }

  @Test
  void refusesAnExactGradientPastItsLimitBeforeTraining() {
    oneUpdate(Units.binary(20), 500, 2).set("ml.gradient", "exact").resolve();
    for (Units visible : List.of(Units.binary(21), Units.gaussian(2, 1))) {
      assertThatThrownBy(oneUpdate(visible, 21, 2).set("ml.gradient", "exact")::resolve)
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll("at most 20 units", "ml.gradient=gibbs");
    }
  }
}
