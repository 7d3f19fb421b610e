package io.leancd.core.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Bits;
import io.leancd.api.HiddenType;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whichever known sum a unit's row starts from, it is the plain mean of v hᵀ. */
class BinaryStatisticsTest {
  /** For each unit in turn, how often it is on; NaN for one that mostly copies the one before. */
  private static final double[] SHARES = {
    0.3, Double.NaN, Double.NaN, 0, 0.9, Double.NaN, 1, 1, 0.05, 0.5, Double.NaN
  };

  private static final int UNITS = 70;

  @ParameterizedTest
  @CsvSource({"1,5", "100,150", "1024,33", "1500,70"})
  void rowsAreTheMeansOfTheProducts(int chains, int hidden) {
    Random random = new Random(1);
    Parameters layer = new Parameters(Units.binary(UNITS), HiddenType.BINARY, hidden);
    SampleStatistics statistics = SampleStatistics.of(false, chains, layer);
    States visible = States.binary(chains, UNITS);
    double[][] expected = new double[UNITS][hidden];
    statistics.begin(chains);
    for (int chain = 0; chain < chains; chain++) {
      float[] means = new float[States.padded(hidden)];
      for (int j = 0; j < hidden; j++) {
        means[j] = random.nextFloat();
      }
      boolean on = false;
      for (int unit = 0; unit < UNITS; unit++) {
        double share = SHARES[unit % SHARES.length];
        on = Double.isNaN(share) ? on ^ (random.nextDouble() < 0.05) : random.nextDouble() < share;
        for (int j = 0; on && j < hidden; j++) {
          expected[unit][j] += means[j] / (double) chains;
        }
        if (on) {
          Bits.set(visible.bits()[chain], unit);
        }
      }
      statistics.record(visible, chain, 0, means);
    }
    statistics.end();

    for (int first = 0; first < UNITS; first += Weights.GROUP) {
      float[][] gradient = new float[Weights.GROUP][States.padded(hidden)];
      statistics.addGroup(first / Weights.GROUP, 1, gradient, new float[Weights.GROUP], 0);
      for (int unit = first; unit < Math.min(UNITS, first + Weights.GROUP); unit++) {
        for (int j = 0; j < hidden; j++) {
          // Means are rounded to 15 bits.
          assertThat((double) gradient[unit - first][j])
              .isCloseTo(expected[unit][j], within(0x1.1p-16));
        }
      }
    }
  }
}
