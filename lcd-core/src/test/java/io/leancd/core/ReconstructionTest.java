package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReconstructionTest {
  static List<Units> units() {
    return Fixtures.allKinds();
  }

  private static double[] doubles(float[] row) {
    return IntStream.range(0, row.length).mapToDouble(unit -> row[unit]).toArray();
  }

  @ParameterizedTest
  @MethodSource("units")
  void anRbmGivesTheTextbooksVisibleMeans(Units units) {
    Rbm rbm = Fixtures.rbm(units, 37, 0.3, 1);
    float[][] features = Fixtures.probabilities(37, 300, 2);
    float[][] means = Inference.of(Model.of(rbm)).threads(3).reconstruct(features);
    for (int row = 0; row < features.length; row++) {
      assertThat(doubles(means[row]))
          .containsExactly(new Textbook(rbm).visibleMeans(features[row]), within(1e-5));
    }
  }

  @Test
  void aBeliefNetworkPassesMeansDownFromTheChosenLayer() {
    Rbm lower = Fixtures.rbm(Units.binary(5), 4, 1, 1);
    Rbm upper = Fixtures.rbm(Units.binary(4), 3, 1, 2);
    Inference inference = Inference.of(Model.of(Model.Kind.DBN, List.of(lower, upper)));
    float[] top = {1, 0, 0.25f};
    float[] middle = Floats.toArray(Doubles.asList(new Textbook(upper).visibleMeans(top)));
    double[] expected = new Textbook(lower).visibleMeans(middle);
    assertThat(doubles(inference.reconstruct(new float[][] {top})[0]))
        .containsExactly(expected, within(1e-6));
    assertThat(doubles(inference.layer(0).reconstruct(new float[][] {middle})[0]))
        .containsExactly(expected, within(1e-6));
  }

  /**
   * Given the top layer, the two below are an RBM. Mean field errs only in the second order of its
   * small weights.
   */
  @Test
  void aDeepBoltzmannMachineComesNearTheExactConditionalMeans() {
    float[] shared = {-2, 1.5f, -1, 2};
    Rbm own = Fixtures.rbm(Units.binary(5), 4, 0.15, 1);
    Rbm lower = new Rbm(own.visible(), own.weights(), own.visibleBias(), shared);
    Rbm upper =
        new Rbm(
            Units.binary(4),
            Fixtures.rbm(Units.binary(4), 3, 1.5, 2).weights(),
            shared,
            new float[3]);
    float[] top = {1, 0, 1};
    float[] bias = shared.clone();
    for (int unit = 0; unit < bias.length; unit++) {
      bias[unit] += upper.weight(unit, 0) + upper.weight(unit, 2);
    }
    Textbook given = new Textbook(new Rbm(own.visible(), own.weights(), own.visibleBias(), bias));
    float[] means =
        Inference.of(Model.of(Model.Kind.DBM, List.of(lower, upper)))
            .reconstruct(new float[][] {top})[0];
    for (int unit = 0; unit < means.length; unit++) {
      double exact = 0;
      for (float[] state : given.visibleStates()) {
        exact += state[unit] * Math.exp(given.logLikelihood(state));
      }
      assertThat((double) means[unit]).isCloseTo(exact, within(0.002));
    }
  }

  @Test
  void featuresThatDoNotFitAreRefused() {
    Inference inference = Inference.of(Model.of(Fixtures.T));
    assertThatThrownBy(() -> inference.reconstruct(new float[1][3]))
        .hasMessageContaining("has 2 hidden units");
    assertThatThrownBy(() -> inference.reconstruct(new float[][] {{0, 1}, {0, Float.NaN}}))
        .hasMessageContaining("Row 2, column 2");
  }
}
