package io.leancd.dbn.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.core.Evaluation;
import io.leancd.core.Inference;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackInferenceTest {
  private static final int SAMPLES = 5000;

  @ParameterizedTest
  @MethodSource("io.leancd.dbn.internal.StackEvaluationTest#stacks")
  void samplesFollowTheModel(Model.Kind kind, String units, int depth) {
    DeepTextbook book = DeepTextbook.random(kind, units, depth);
    float[][] samples = Inference.of(book.model()).set("sample.steps", 20).sample(SAMPLES);
    if (units.equals("gaussian")) {
      double[] means = book.visibleMeans();
      for (int unit = 0; unit < means.length; unit++) {
        int column = unit;
        // Four standard errors, as no unit's deviation is above 1.25.
        assertThat(Arrays.stream(samples).mapToDouble(row -> row[column]).average().orElseThrow())
            .isCloseTo(means[unit], within(5 / Math.sqrt(SAMPLES)));
      }
      return;
    }
    for (float[] v : book.layer(0).visibleStates()) {
      double p = Math.exp(book.logLikelihood(v));
      double seen = Arrays.stream(samples).filter(row -> Arrays.equals(row, v)).count();
      assertThat(seen).isCloseTo(SAMPLES * p, within(4 * Math.sqrt(SAMPLES * p * (1 - p)) + 1));
    }
  }

  @ParameterizedTest
  @MethodSource("io.leancd.dbn.internal.StackEvaluationTest#stacks")
  void everyLayerCanBeTransformedTo(Model.Kind kind, String units, int depth) {
    DeepTextbook book = DeepTextbook.random(kind, units, depth);
    float[][] rows = Fixtures.rows(DeepTextbook.UNITS.get(units), 9, 2);
    float[] expected = rows[7];
    for (int layer = 0; layer < depth; layer++) {
      expected =
          DeepTextbook.floats(
              kind == Model.Kind.DBN
                  ? book.layer(layer).hiddenProbabilities(expected)
                  : book.meanField(rows[7], 200)[layer]);
      Inference inference = Inference.of(book.model()).set("transform.layer", layer);
      assertThat(inference.transform(rows)[7])
          .containsExactly(expected, within(kind == Model.Kind.DBN ? 1e-5f : 2e-3f))
          .isEqualTo(inference.transform(new float[][] {rows[7]})[0]);
    }
  }

  @Test
  void aDbmImputesByItsConditional() {
    DeepTextbook book = DeepTextbook.random(Model.Kind.DBM, "binary", 3);
    double on = book.logLikelihood(new float[] {1, 1, 0, 1});
    double off = book.logLikelihood(new float[] {1, 0, 0, 1});
    float[][] filled =
        Inference.of(book.model())
            .set("impute.chains", 200)
            .impute(new float[][] {{1, Float.NaN, 0, 1}});
    assertThat(filled[0])
        .containsExactly(new float[] {1, (float) Textbook.sigmoid(on - off), 0, 1}, within(0.01f));
  }

  @Test
  void saysWhatAStackCannotDo() {
    Inference dbn = Inference.of(DeepTextbook.random(Model.Kind.DBN, "binary", 2).model());
    assertThatThrownBy(() -> dbn.impute(new float[][] {{1, Float.NaN, 0, 1}}))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("A DBN cannot impute");
  }

  @Test
  void aDbmsFreeEnergyBoundsEachRowsLikelihood() {
    DeepTextbook book = DeepTextbook.random(Model.Kind.DBM, "binary", 2);
    double logZ = Evaluation.of(book.model()).logZ().value();
    for (float[] v : book.layer(0).visibleStates()) {
      double bound = -Inference.of(book.model()).freeEnergy(new float[][] {v})[0] - logZ;
      assertThat(book.logLikelihood(v) - bound).isBetween(-1e-4, 0.5);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"DBN", "DBM"})
  void samplesDoNotDependOnTheSamplerOrTheThreads(Model.Kind kind) {
    Inference inference =
        Inference.of(DeepTextbook.random(kind, "binary", 3).model()).set("sample.steps", 20);
    assertThat(inference.set("sampler", "pdp").set("threads", 3).sample(500))
        .isEqualTo(inference.set("sampler", "plain").set("threads", 1).sample(500));
  }
}
