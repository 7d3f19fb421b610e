package io.leancd.cli.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FindingsTest {
  private static List<EpochReport> epochs(String figure, double... values) {
    return IntStream.range(0, values.length)
        .mapToObj(at -> new EpochReport(Map.of("epoch", at + 1, "seconds", 1, figure, values[at])))
        .toList();
  }

  private static DataSet coinFlips(long seed) {
    return DataSet.ofBits(
        new Random(seed).longs(100).mapToObj(word -> new long[] {word}).toArray(long[][]::new), 64);
  }

  @Test
  void momentsCountRowsByWeight() {
    DataSet rows =
        DataSet.of(new float[] {1, 1, 0}, new float[] {0, 1, 0}, new float[] {0, 0, 0})
            .withWeights(new double[] {1, 1, 2});
    Moments moments = new Moments(rows, new int[] {0, 1, 2});
    assertThat(moments.mean(1)).isEqualTo(0.5);
    assertThat(moments.product(1, 0)).isEqualTo(0.25);
    // (1/4 − 1/4 × 1/2) / √(3/16 × 1/4)
    assertThat(moments.correlation(1, 0)).isCloseTo(1 / Math.sqrt(3), within(1e-12));
    assertThat(moments.correlation(2, 0)).isZero();
  }

  @Test
  void distancesSuitTheUnits() {
    DataSet training = DataSet.of(new float[] {1, 0, 1, 0}, new float[] {0, 1, 0, 1});
    DataSet sample = DataSet.of(new float[] {1, 0, 0, 1});
    assertThat(new Neighbours(Units.binary(4), training, sample).ofSamples()).containsExactly(2);
    assertThat(new Neighbours(Units.binary(4), training, sample).ofRows()).containsExactly(4);
    assertThat(new Neighbours(Units.categorical(List.of(2, 2)), training, sample).ofSamples())
        .containsExactly(1);
    assertThat(new Neighbours(Units.gaussian(4, 1), training, sample).ofSamples())
        .containsExactly(Math.sqrt(2));
  }

  @Test
  void copiesAreNoticedAndFreshDrawsAreNot() {
    assertThat(new Neighbours(Units.binary(64), coinFlips(1), coinFlips(1)).warning().orElseThrow())
        .startsWith("100% of the samples are exact copies");
    assertThat(new Neighbours(Units.binary(64), coinFlips(1), coinFlips(2)).warning()).isEmpty();
    DataSet nudged =
        DataSet.ofBits(
            new Random(1).longs(100).mapToObj(word -> new long[] {word ^ 1}).toArray(long[][]::new),
            64);
    assertThat(new Neighbours(Units.binary(64), coinFlips(1), nudged).warning().orElseThrow())
        .contains("near copies");
  }

  @Test
  void deadAndSaturatedUnitsAreCounted() {
    DataSet probabilities =
        DataSet.of(new float[] {0.01f, 0.02f, 0.99f, 0.01f}, new float[] {0, 0.03f, 1, 0.9f});
    assertThat(new Activity("hidden units", probabilities).warnings())
        .satisfiesExactly(
            dead -> assertThat(dead).startsWith("2 of the 4 hidden units are dead"),
            saturated -> assertThat(saturated).startsWith("1 of the 4 hidden units are saturated"));
  }

  @Test
  void curvesThatTurnAreWarnedOf() {
    assertThat(warningsOf(epochs("pseudo_likelihood", -100, -60, -63, -61))).isEmpty();
    assertThat(warningsOf(epochs("pseudo_likelihood", -100, -60, -90)))
        .singleElement()
        .asString()
        .contains("diverged", "-60 in epoch 2", "-90");
    assertThat(warningsOf(epochs("reconstruction_error", 5, 4, 9)))
        .singleElement()
        .asString()
        .contains("diverged");
    assertThat(warningsOf(epochs("validation_log_likelihood", -120, -100, -110)))
        .singleElement()
        .asString()
        .contains("overfitting");
  }

  @Test
  void divergenceSuggestsARate() {
    List<EpochReport> epochs =
        Stream.of(
                Map.of("rate", 0.197, "pseudo_likelihood", -60),
                Map.of("rate", 0.1, "pseudo_likelihood", -90))
            .map(
                figures ->
                    new EpochReport(
                        ImmutableMap.<String, Object>builder()
                            .putAll(figures)
                            .put("epoch", 1)
                            .put("seconds", 1)
                            .build()))
            .toList();
    Settings pcd = Settings.of(Map.of("trainer", "pcd", "rate", 0.2));
    Function<Settings, String> advice =
        settings -> Iterables.getOnlyElement(CurveWarnings.of(epochs, settings));
    assertThat(advice.apply(pcd)).contains("say to rate=0.05", "pcd.lifetime=200");
    assertThat(advice.apply(pcd.with("pcd.lifetime", 200))).contains("pcd.lifetime=50");
    assertThat(advice.apply(pcd.with("layers.0.rate", 4))).contains("layers.0.rate=1");
    assertThat(advice.apply(pcd.with("pcd.restart", true))).doesNotContain("lifetime");
    assertThat(advice.apply(pcd.with("trainer", "ml")))
        .contains("ml.steps")
        .doesNotContain("lifetime");
  }

  @Test
  void onlyAGapOfEnergiesThatIsWideAndCertainIsOverfitting() {
    double[] none = {};
    double[] training =
        IntStream.range(0, 200).mapToDouble(row -> row % 2 == 0 ? -101 : -99).toArray();
    DoubleFunction<double[]> shifted =
        gap -> Arrays.stream(training).map(energy -> energy + gap).toArray();
    // The standard error is √(2 × (200 / 199) / 200).
    assertThat(new Energies(training, shifted.apply(3), none).warning().orElseThrow())
        .contains("overfitting", "3 nats less probable", "standard error 0.1)");
    assertThat(new Energies(training, shifted.apply(0.6), none).warning()).isEmpty();
    assertThat(new Energies(training, shifted.apply(-3), none).warning()).isEmpty();
    assertThat(new Energies(training, new double[] {-100, -94}, none).warning()).isEmpty();
    assertThat(new Energies(training, none, none).verdict()).contains("--validation-fraction");
  }

  @Test
  void componentsAreTheAxesOfMostVariance() {
    // About (5, 5, 5): ±5 along (0.6, 0.8, 0), and ±1 along the third axis.
    float[][] rows = {{8, 9, 6}, {8, 9, 4}, {2, 1, 6}, {2, 1, 4}};
    Components components = new Components(rows);
    float[][] probe = {{5 + 1.2f, 5 + 1.6f, 5 + 7}};
    assertThat(Math.abs(components.coordinates(0, probe)[0])).isCloseTo(2, within(1e-5));
    assertThat(Math.abs(components.coordinates(1, probe)[0])).isCloseTo(7, within(1e-5));
  }

  @Test
  void layersOfStackAreJudgedApart() {
    assertThat(
            warningsOf(
                List.of(
                    new EpochReport(
                        Map.of(
                            "epoch",
                            1,
                            "seconds",
                            1,
                            "stage",
                            "layer 0",
                            "pseudo_likelihood",
                            -10)),
                    new EpochReport(
                        Map.of(
                            "epoch",
                            1,
                            "seconds",
                            1,
                            "stage",
                            "layer 1",
                            "pseudo_likelihood",
                            -90)))))
        .isEmpty();
  }

  private static List<String> warningsOf(List<EpochReport> epochs) {
    return CurveWarnings.of(epochs, Settings.defaults());
  }
}
