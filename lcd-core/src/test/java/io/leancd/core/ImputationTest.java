package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Filled cells against conditional distributions that are known by enumeration. */
class ImputationTest {
  private static final float GAP = Float.NaN;
  private static final Inference T = Inference.of(Model.of(Fixtures.T));

  private static Inference thorough(Rbm rbm) {
    return Inference.of(Model.of(rbm)).set("impute.chains", 200).set("impute.steps", 300);
  }

  @Test
  void matchesTheWorkedExample() {
    float[] row = thorough(Fixtures.T).impute(new float[][] {{1, GAP, 1}})[0];
    assertThat(row[1]).isCloseTo(0.641894f, within(0.004f));
    assertThat(row).startsWith(1).endsWith(1);
  }

  @Test
  void drawsAreJointAndDifferBetweenRows() {
    float[][] rows = new float[10_000][];
    Arrays.fill(rows, new float[] {GAP, GAP, 0});
    float[][] filled = T.set("impute.draw", true).set("impute.steps", 30).impute(rows);
    double both = 0.275149 / (0.057607 + 0.129616 + 0.089520 + 0.275149);
    assertThat(SamplingTest.mean(filled, v -> Arrays.equals(v, new float[] {1, 1, 0}) ? 1 : 0))
        .isCloseTo(both, within(0.02));
  }

  @Test
  void aCategoricalColumnGetsItsConditionalProbabilities() {
    Rbm rbm = Fixtures.rbm(Units.categorical(List.of(2, 3, 2)), 3, 1, 4);
    Textbook textbook = new Textbook(rbm);
    double[] odds = new double[3];
    for (int state = 0; state < 3; state++) {
      float[] v = {0, 1, 0, 0, 0, 1, 0};
      v[2 + state] = 1;
      odds[state] = Math.exp(-textbook.freeEnergy(v));
    }
    double total = Arrays.stream(odds).sum();
    float[] row = thorough(rbm).impute(new float[][] {{0, 1, GAP, GAP, GAP, 1, 0}})[0];
    assertThat(InferenceTest.doubles(row))
        .containsExactly(
            new double[] {0, 1, odds[0] / total, odds[1] / total, odds[2] / total, 1, 0},
            within(0.006));
  }

  @Test
  void aGaussianCellGetsItsConditionalMean() {
    Rbm rbm = Fixtures.rbm(Units.gaussian(2, 1.5), 3, 1, 6);
    Textbook textbook = new Textbook(rbm);
    double mass = 0;
    double moment = 0;
    for (float x = -20; x < 20; x += 0.03125f) {
      double density = Math.exp(-textbook.freeEnergy(new float[] {-2.5f, x}));
      mass += density;
      moment += x * density;
    }
    float[] row = thorough(rbm).impute(new float[][] {{-2.5f, GAP}})[0];
    assertThat(row[0]).isEqualTo(-2.5f);
    assertThat((double) row[1]).isCloseTo(moment / mass, within(0.03));
  }

  @Test
  void aKnownFractionIsTheProbabilityOfAOne() {
    double givenZero = 0.121358 / (0.089592 + 0.121358);
    float[] row =
        thorough(Fixtures.T).set("impute.chains", 1000).impute(new float[][] {{0.25f, GAP, 1}})[0];
    assertThat(row[0]).isEqualTo(0.25f);
    assertThat((double) row[1]).isCloseTo(0.75 * givenZero + 0.25 * 0.641894, within(0.005));
  }

  @Test
  void completeRowsPassThrough() {
    float[][] rows = {{1, 0, 0.5f}, {0, 0, 1}};
    assertThat(T.impute(rows)).isDeepEqualTo(rows);
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.InferenceTest#units")
  void knownCellsStayWhateverTheThreads(Units units) {
    float[][] rows = Fixtures.rows(units, 200, 2);
    for (int row = 1; row < 190; row += row % 3 + 1) {
      Arrays.fill(rows[row], 2, 42, GAP);
    }
    Inference inference =
        Inference.of(Model.of(Fixtures.rbm(units, 37, 0.3, 1))).set("impute.steps", 12);
    float[][] filled = inference.set("threads", 1).impute(rows);
    assertThat(inference.set("threads", 3).impute(rows)).isDeepEqualTo(filled);
    assertThat(filled).hasNumberOfRows(rows.length);
    for (int row = 0; row < rows.length; row++) {
      for (int unit = 0; unit < units.size(); unit++) {
        float given = rows[row][unit];
        assertThat(filled[row][unit])
            .isFinite()
            .isEqualTo(Float.isNaN(given) ? filled[row][unit] : given);
      }
    }
  }
}
