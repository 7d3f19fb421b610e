package io.leancd.dbn.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.Estimate;
import io.leancd.core.Evaluation;
import io.leancd.core.Inference;
import io.leancd.core.Likelihood;
import io.leancd.core.internal.model.DeepTextbook;
import io.leancd.core.testing.Fixtures;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackEvaluationTest {
  static Stream<Arguments> stacks() {
    return Stream.of(Model.Kind.DBN, Model.Kind.DBM)
        .flatMap(
            kind ->
                Stream.of(
                    Arguments.of(kind, "binary", 2),
                    Arguments.of(kind, "binary", 4),
                    Arguments.of(kind, "gaussian", 2),
                    Arguments.of(kind, "categorical", 3)));
  }

  private static Evaluation annealed(Model model, String method) {
    return Evaluation.of(model)
        .set("method", method)
        .set("ais.runs", 400)
        .set("ais.temperatures", 200);
  }

  @ParameterizedTest
  @MethodSource("stacks")
  void enumerationAndAnnealingFindLogZ(Model.Kind kind, String units, int depth) {
    DeepTextbook book = DeepTextbook.random(kind, units, depth);
    Model model = book.model();
    DataSet rows = DataSet.of(Inference.of(model).set("sample.steps", 50).sample(400));
    double logZ = book.logZ();
    assertThat(Evaluation.of(model).logZ().value()).isCloseTo(logZ, within(1e-4));
    for (Estimate estimate :
        List.of(
            annealed(model, "ais").logZ(),
            annealed(model, "ais").logZ(rows),
            // Rows inferred upwards are no samples of a random stack, so it needs steps to settle.
            annealed(model, "raise")
                .set("ais.runs", 100)
                .set("ais.temperatures", 1000)
                .logZ(rows))) {
      assertThat(estimate.upper() - estimate.lower()).isBetween(1e-6, 0.15);
      assertThat(estimate.value()).isCloseTo(logZ, within(estimate.upper() - estimate.lower()));
    }
  }

  @ParameterizedTest
  @MethodSource("stacks")
  void theBoundIsTheTextbooksAndBelowTheLikelihood(Model.Kind kind, String units, int depth) {
    DeepTextbook book = DeepTextbook.random(kind, units, depth);
    float[][] rows = Fixtures.rows(DeepTextbook.UNITS.get(units), 2, 5);
    boolean drawn = kind == Model.Kind.DBN;
    for (float[] v : rows) {
      double[] bounds = new double[drawn ? 10 : 1];
      for (int seed = 0; seed < bounds.length; seed++) {
        Likelihood found =
            Evaluation.of(book.model()).set("seed", seed).logLikelihood(DataSet.of(v));
        assertThat(found.isLowerBound()).isTrue();
        bounds[seed] = found.perRow().value();
        assertThat(bounds[seed]).isLessThan(book.logLikelihood(v));
      }
      assertThat(Arrays.stream(bounds).average().orElseThrow())
          .isCloseTo(drawn ? book.dbnBound(v) : book.dbmBound(v, 200), within(drawn ? 0.05 : 1e-4));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"DBN", "DBM"})
  void aRowsBoundDoesNotDependOnTheOtherRows(Model.Kind kind) {
    Model model = DeepTextbook.random(kind, "binary", 3).model();
    Inference inference = Inference.of(model);
    float[][] rows = Fixtures.rows(Units.binary(4), 7, 8);
    assertThat(inference.freeEnergy(rows)[5]).isEqualTo(inference.freeEnergyOf(rows[5]));
  }

  /** Hinton, Osindero and Teh 2006: with tied weights, a second layer changes nothing. */
  @Test
  void aDbnOfAnRbmAndItsTransposeHasThatRbmsLikelihood() {
    Rbm t = Fixtures.T;
    float[][] transposed = new float[2][3];
    for (int i = 0; i < 6; i++) {
      transposed[i / 3][i % 3] = t.weight(i % 3, i / 3);
    }
    Rbm upper = new Rbm(Units.binary(2), transposed, t.hiddenBias(), t.visibleBias());
    Likelihood found =
        Evaluation.of(Model.of(Model.Kind.DBN, List.of(t, upper)))
            .logLikelihood(DataSet.of(new float[] {1, 0, 1}));
    assertThat(Math.exp(found.perRow().value())).isCloseTo(0.084927, withinPercentage(0.01));
  }

  @ParameterizedTest
  @ValueSource(strings = {"DBN", "DBM"})
  void noFigureDependsOnTheSamplerOrTheThreads(Model.Kind kind) {
    Model model = DeepTextbook.random(kind, "binary", 3).model();
    DataSet rows = Fixtures.data(Units.binary(4), 200, 1);
    Evaluation evaluation = annealed(model, "ais").set("ais.temperatures", 20);
    Likelihood expected = evaluation.set("sampler", "plain").set("threads", 1).logLikelihood(rows);
    for (Settings fast : StackTrainingTest.FAST_SAMPLERS) {
      assertThat(evaluation.settings(fast).logLikelihood(rows)).as("%s", fast).isEqualTo(expected);
    }
  }

  @Test
  void refusesWhatItCannotSum() {
    Rbm bottom = Fixtures.rbm(Units.binary(3), 26, 0.1, 1);
    Rbm top = Fixtures.rbm(Units.binary(26), 2, 0.1, 2);
    assertThatThrownBy(Evaluation.of(Model.of(Model.Kind.DBM, List.of(bottom, top)))::logZ)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("layers.0.hidden_bias and layers.1.visible_bias");
    Rbm agreeing = new Rbm(top.visible(), top.weights(), bottom.hiddenBias(), top.hiddenBias());
    Model wide = Model.of(Model.Kind.DBM, List.of(bottom, agreeing));
    assertThatThrownBy(Evaluation.of(wide).set("method", "exact")::logZ)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("has 26; use ais");
  }
}
