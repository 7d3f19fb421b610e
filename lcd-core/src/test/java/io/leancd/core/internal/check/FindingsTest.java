package io.leancd.core.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.Warning;
import io.leancd.core.internal.rows.PrincipalAxes;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingsTest {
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
  void onlyAGapOfEnergiesThatIsWideAndCertainIsOverfitting() {
    double[] none = {};
    double[] training =
        IntStream.range(0, 200).mapToDouble(row -> row % 2 == 0 ? -101 : -99).toArray();
    DoubleFunction<double[]> shifted =
        gap -> Arrays.stream(training).map(energy -> energy + gap).toArray();
    // The standard error is √(2 × (200 / 199) / 200).
    assertThat(new Energies(training, shifted.apply(3), none).warning().orElseThrow())
        .contains("3 nats less probable", "standard error 0.1)");
    assertThat(new Energies(training, shifted.apply(0.6), none).warning()).isEmpty();
    assertThat(new Energies(training, shifted.apply(-3), none).warning()).isEmpty();
    assertThat(new Energies(training, new double[] {-100, -94}, none).warning()).isEmpty();
    assertThat(new Energies(training, none, none).verdict()).contains("data.validation-fraction");
  }

  @Test
  void deadSaturatedAndConstantUnitsAreCounted() {
    assertThat(
            warningsOf(
                new float[] {0.01f, 0.02f, 0.99f, 0.01f, 1}, new float[] {0, 0.03f, 1, 0.9f, 1}))
        .satisfiesExactly(
            dead -> assertThat(dead.message()).startsWith("2 of the 5 hidden units are dead"),
            saturated ->
                assertThat(saturated.message())
                    .startsWith("2 of the 5 hidden units are saturated"));
    assertThat(warningsOf(new float[] {0.498f, 0.5f}, new float[] {0.504f, 0.5f}))
        .extracting(Warning::code)
        .containsExactly("constant-features");
    assertThat(warningsOf(new float[] {0.1f, 0.5f}, new float[] {0.9f, 0.5f})).isEmpty();
  }

  private static List<Warning> warningsOf(float[]... probabilities) {
    Findings findings = new Findings();
    new Activity("hidden units", DataSet.of(probabilities), false).judge(true, findings);
    return findings.warnings();
  }

  @Test
  void principalAxesAreThoseOfMostVariance() {
    // About (5, 5, 5): ±5 along (0.6, 0.8, 0), and ±1 along the third axis.
    PrincipalAxes axes =
        new PrincipalAxes(padded(new float[][] {{8, 9, 6}, {8, 9, 4}, {2, 1, 6}, {2, 1, 4}}), 3);
    float[][] probe = padded(new float[][] {{5 + 1.2f, 5 + 1.6f, 5 + 7}});
    assertThat(axes.size()).isEqualTo(2);
    assertThat(Math.abs(axes.coordinates(0, probe)[0])).isCloseTo(2, within(1e-5));
    assertThat(Math.abs(axes.coordinates(1, probe)[0])).isCloseTo(7, within(1e-5));
  }

  private static float[][] padded(float[][] rows) {
    return Arrays.stream(rows).map(row -> Arrays.copyOf(row, 32)).toArray(float[][]::new);
  }

  @Test
  void theAdversaryIsRightAsOftenAsNeighboursAreOfOneKind() {
    float[] one = {1};
    Function<float[][], Cloud> cloud = rows -> Cloud.of(DataSet.of(rows), one, 1);
    Cloud real = cloud.apply(new float[][] {{0}, {10}});
    assertThat(Adversary.of(real, cloud.apply(new float[][] {{100}, {101}})).accuracy())
        .isEqualTo(1);
    assertThat(Adversary.of(real, cloud.apply(new float[][] {{10}, {0}})).accuracy()).isZero();
  }
}
