package io.leancd.core.internal.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.core.internal.kernel.UnitHash;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
  private static final double UNLIKELY = 1e-4;

  /** The draw at (seed, layer, update, step, chain, unit). */
  private static int draw(Purpose purpose, int[] at) {
    long key =
        Address.with(
            Address.with(Address.with(Address.of(at[0], purpose, at[1]), at[2]), at[3]), at[4]);
    return UnitHash.bits(key, at[5]);
  }

  private static void assertUniform(long[] counts) {
    double[] expected = new double[counts.length];
    Arrays.fill(expected, (double) Arrays.stream(counts).sum() / counts.length);
    assertThat(new ChiSquareTest().chiSquareTest(expected, counts))
        .isBetween(UNLIKELY, 1 - UNLIKELY);
  }

  @Test
  void theMixerIsSplitMix64() {
    // The first outputs of the reference generator from seed 0, which the JDK also implements.
    SplittableRandom reference = new SplittableRandom(0);
    for (int i = 0; i < 5; i++) {
      assertThat(Address.with(0, i)).isEqualTo(reference.nextLong());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void neighboursAlongEachCoordinateAreUniformAndIndependent(int coordinate) {
    for (int distance : new int[] {1, 2, 16, 64}) {
      long[] highPairs = new long[1024];
      long[] lowPairs = new long[1024];
      int[] at = {1, 0, 3, 2, 5, 7};
      for (int i = 0; i < 200_000; i++) {
        at[coordinate] = i / distance * 2 * distance + i % distance;
        int first = draw(Purpose.TRAINING_CHAIN, at);
        at[coordinate] += distance;
        int second = draw(Purpose.TRAINING_CHAIN, at);
        highPairs[first >>> 27 << 5 | second >>> 27]++;
        lowPairs[(first >>> 9 & 31) << 5 | second >>> 9 & 31]++;
      }
      assertUniform(highPairs);
      assertUniform(lowPairs);
    }
  }

  @Test
  void purposesAreIndependent() {
    long[] pairs = new long[256];
    for (int unit = 0; unit < 100_000; unit++) {
      int[] at = {1, 0, 0, 0, 0, unit};
      pairs[draw(Purpose.SHUFFLE, at) >>> 28 << 4 | draw(Purpose.TRAINING_CHAIN, at) >>> 28]++;
    }
    assertUniform(pairs);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 17, 31, 32, 47, 63})
  void everyPartOfTheKeyMatters(int bit) {
    long key = Address.with(1, bit);
    long[] pairs = new long[256];
    for (int unit = 0; unit < 100_000; unit++) {
      pairs[UnitHash.bits(key, unit) >>> 28 << 4 | UnitHash.bits(key ^ 1L << bit, unit) >>> 28]++;
    }
    assertUniform(pairs);
  }

  @Test
  void allOrdersAreEquallyLikely() {
    Map<String, Long> counts =
        IntStream.range(0, 48_000)
            .mapToObj(epoch -> Arrays.toString(Address.permutation(Address.with(5, epoch), 4)))
            .collect(Collectors.groupingBy(order -> order, Collectors.counting()));
    assertThat(counts).hasSize(24);
    assertUniform(counts.values().stream().mapToLong(Long::longValue).toArray());
  }

  @Test
  void normalDrawsHaveTheRightMeanVarianceAndTails() {
    SummaryStatistics moments = new SummaryStatistics();
    long[] beyond = new long[6];
    float[] draws = new float[1024];
    for (int chain = 0; chain < 2000; chain++) {
      Address.normals(Address.with(9, chain), draws);
      for (float draw : draws) {
        moments.addValue(draw);
        beyond[(int) Math.abs(draw)]++;
      }
    }
    long count = moments.getN();
    assertThat(moments.getMean()).isCloseTo(0, within(4 / Math.sqrt(count)));
    assertThat(moments.getVariance()).isCloseTo(1, within(4 * Math.sqrt(2.0 / count)));
    for (int sigmas = 1; sigmas <= 4; sigmas++) {
      double expected = 2 * count * new NormalDistribution().cumulativeProbability(-sigmas);
      assertThat((double) Arrays.stream(beyond, sigmas, 6).sum())
          .isCloseTo(expected, within(4 * Math.sqrt(expected)));
    }
  }
}
