package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Heard;
import io.leancd.core.testing.Textbook;
import io.leancd.core.testing.TwoModes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EquilibriumSamplingTest {
  private static final Rbm TINY = TwoModes.rbm(6, 4, 3.5f, 1);

  private static double totalVariation(float[][] samples) {
    Textbook book = new Textbook(TINY);
    double logZ = book.logZ();
    return book.visibleStates().stream()
            .mapToDouble(
                v ->
                    Math.abs(
                        Math.exp(-book.freeEnergy(v) - logZ)
                            - Arrays.stream(samples)
                                    .filter(sample -> Arrays.equals(sample, v))
                                    .count()
                                / (double) samples.length))
            .sum()
        / 2;
  }

  private static Model withLadder(Rbm rbm, int visible, int hidden) {
    return Model.of(rbm)
        .withLadder(
            List.of(
                TwoModes.rbm(visible, hidden, 0, 0),
                TwoModes.rbm(visible, hidden, rbm.weight(0, 0) / 2, 0)));
  }

  @ParameterizedTest
  @CsvSource({"tempering, true", "tempering, false", "exact, false", "auto, false"})
  void keepsTheEnumeratedDistributionOfTwoFarApartModes(String method, boolean ladder) {
    Inference inference =
        Inference.of(ladder ? withLadder(TINY, 6, 4) : Model.of(TINY)).set("sample.method", method);
    float[][] samples = inference.sample(4000);
    assertThat(totalVariation(samples)).isLessThan(0.03);
    assertThat(
            inference
                .threads(1)
                .set("sampler", "plain")
                .sampleLazily(100, 200)
                .toArray(float[][]::new))
        .isEqualTo(Arrays.copyOfRange(samples, 100, 300));
  }

  @Test
  void plainStepsDoNot() {
    assertThat(totalVariation(Inference.of(Model.of(TINY)).sampleSteps(1000).sample(2000)))
        .isGreaterThan(0.1);
  }

  @Test
  void aWideModelWithoutALadderIsTemperedIfItsChainsDoNotMix() {
    Heard heard = new Heard();
    float[][] samples =
        Inference.of(Model.of(TwoModes.rbm(32, 32, 0.5f, 1))).monitor(heard).sample(1000);
    assertThat(TwoModes.shareOfOnes(samples)).isCloseTo(Textbook.sigmoid(1), within(0.06));
    assertThat(heard.codes).isEmpty();
  }

  @Test
  void chainsThatMixAreThoseOfAThousandSteps() {
    Inference inference = Inference.of(Model.of(Fixtures.rbm(Units.binary(32), 32, 0.1, 1)));
    assertThat(inference.sample(5)).isEqualTo(inference.sampleSteps(1000).sample(5));
  }

  @Test
  void chainsThatCannotMixSaySo() {
    Heard heard = new Heard();
    Rbm layer = TwoModes.rbm(32, 32, 0.5f, 1);
    Inference.of(Model.of(Model.Kind.DBN, List.of(layer, layer))).monitor(heard).sample(1);
    assertThat(heard.codes).containsExactly("not-mixed");
  }

  @Test
  void theStatesOfATrainingAreUsedOnlyIfItsLogZHolds() {
    Model model =
        withLadder(TwoModes.rbm(32, 32, 0.5f, 1), 32, 32)
            .withEquilibrium(Optional.of(DataSet.of(new float[10][32])));
    // By symmetry Z is that of the mode of zeros, whose 64 units are nearly free at a bias of −8,
    // times 1 + e.
    double logZ = 64 * Textbook.softplus(-8) + Textbook.softplus(1);
    assertThat(
            TwoModes.shareOfOnes(
                Inference.of(model.withTrainingLogZ(OptionalDouble.of(logZ))).sample(128)))
        .isZero();
    assertThat(
            TwoModes.shareOfOnes(
                Inference.of(model.withTrainingLogZ(OptionalDouble.of(logZ - 3))).sample(512)))
        .isCloseTo(Textbook.sigmoid(1), within(0.1));
  }

  @Test
  void annealingAlongALadderFindsLogZ() {
    Estimate logZ = Evaluation.of(withLadder(TINY, 6, 4)).method("ais").temperatures(300).logZ();
    assertThat(logZ.description()).contains("ladder");
    assertThat(logZ.value()).isCloseTo(new Textbook(TINY).logZ(), within(0.1));
  }

  @Test
  void aGapIsFilledFromTheClusterThatTheKnownCellsPointTo() {
    float[] row = new float[32];
    Arrays.fill(row, Float.NaN);
    row[0] = 1;
    Model model = withLadder(TwoModes.rbm(32, 32, 0.5f, 0), 32, 32);
    assertThat(
            TwoModes.mean(
                Inference.of(model).set("impute.chains", 32).impute(new float[][] {row})[0]))
        .isGreaterThan(0.99);
  }

  @Test
  void aMethodThatCannotServeIsRefused() {
    Inference tempering = Inference.of(Model.of(TINY)).set("sample.method", "tempering");
    assertThatThrownBy(() -> tempering.sampleSteps(5).sample(1)).hasMessageContaining("neither");
    assertThatThrownBy(() -> tempering.startingFrom(DataSet.of(new float[6])).sample(1))
        .hasMessageContaining("given rows");
    assertThatThrownBy(() -> Model.of(TINY).withLadder(List.of(TINY)))
        .hasMessageContaining("no weights");
  }
}
