package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Units;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The oracle itself, against figures of model T that were enumerated independently. */
class TextbookTest {
  private final Textbook t = new Textbook(Fixtures.T);

  @Test
  void partitionFunctionAndProbabilities() {
    assertThat(t.logZ()).isCloseTo(3.9933100967, within(1e-9));
    assertThat(t.visibleStates().stream().mapToDouble(v -> Math.exp(t.logLikelihood(v))).toArray())
        .containsExactly(
            new double[] {
              0.057607, 0.089592, 0.129616, 0.121358, 0.089520, 0.084927, 0.275149, 0.152230
            },
            within(1e-6));
  }

  @Test
  void conditionalsAndMoments() {
    float[] v = {1, 0, 1};
    assertThat(t.freeEnergy(v)).isCloseTo(-1.527353, within(1e-6));
    assertThat(t.hiddenProbabilities(v))
        .containsExactly(new double[] {0.182426, 0.562177}, within(1e-6));
    assertThat(Arrays.copyOf(t.modelMoments()[1], 2))
        .containsExactly(new double[] {0.477682, 0.415282}, within(1e-6));
  }

  @Test
  void categoricalAndGaussianDensitiesSumToOne() {
    Textbook categorical = new Textbook(Fixtures.rbm(Units.categorical(List.of(2, 3)), 3, 1, 1));
    assertThat(
            categorical.visibleStates().stream()
                .mapToDouble(v -> Math.exp(categorical.logLikelihood(v)))
                .sum())
        .isCloseTo(1, within(1e-9));
    Textbook gaussian = new Textbook(Fixtures.rbm(Units.gaussian(1, 2), 3, 1, 1));
    assertThat(
            IntStream.range(-200, 200)
                .mapToDouble(i -> Math.exp(gaussian.logLikelihood(new float[] {i / 8f})) / 8)
                .sum())
        .isCloseTo(1, within(1e-6));
  }
}
