package io.leancd.dbn.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Stats;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.Evaluation;
import io.leancd.core.Inference;
import io.leancd.core.internal.model.DeepTextbook;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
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
      assertMomentsOfGaussians(book, samples);
      return;
    }
    for (float[] v : book.layer(0).visibleStates()) {
      double p = Math.exp(book.logLikelihood(v));
      double seen = Arrays.stream(samples).filter(row -> Arrays.equals(row, v)).count();
      assertThat(seen).isCloseTo(SAMPLES * p, within(4 * Math.sqrt(SAMPLES * p * (1 - p)) + 1));
    }
  }

  private static void assertMomentsOfGaussians(DeepTextbook book, float[][] samples) {
    Units units = book.model().bottom().visible();
    for (int first = 0; first < units.size(); first++) {
      int i = first;
      assertMean(samples, v -> v[i], book.overVisibleMeans(m -> m[i]));
      for (int second = 0; second <= first; second++) {
        int j = second;
        double noise = i == j ? units.sigma() * units.sigma() : 0;
        assertMean(samples, v -> v[i] * v[j], book.overVisibleMeans(m -> m[i] * m[j]) + noise);
      }
    }
  }

  /** Within four standard errors. */
  private static void assertMean(float[][] samples, ToDoubleFunction<float[]> of, double expected) {
    Stats seen = Stats.of(Arrays.stream(samples).mapToDouble(of));
    assertThat(seen.mean())
        .isCloseTo(expected, within(4 * Math.sqrt(seen.sampleVariance() / samples.length)));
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
    float[][] expected = inference.set("sampler", "plain").set("threads", 1).sample(500);
    for (Settings fast : StackTrainingTest.FAST_SAMPLERS) {
      assertThat(inference.settings(fast).sample(500)).as("%s", fast).isEqualTo(expected);
    }
  }
}
