package io.leancd.core.internal.plan;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.KnownMoments;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.rows.StandIns;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Independent;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Tells whether rows fall into clusters between which Gibbs chains would hardly cross. It fits
 * small mixtures of independent columns to half of a sample, and finds on the other half how often
 * a chain of such a mixture would pass from one group of components to the rest.
 */
final class Clustering {
  private static final int MOST_ROWS = 4000;
  private static final int MOST_CELLS = 1 << 22;
  private static final int FEWEST_ROWS = 8;
  private static final int MOST_COMPONENTS = 8;
  private static final int ITERATIONS = 12;
  private static final double SMALLEST_CLUSTER = 0.05;

  /** Over the square of the components: more of them find a narrow place in any data. */
  private static final double RARE_CROSSING = 0.02;

  private final Units units;
  private final States rows;
  private final int fitted;

  private Clustering(DataSet data, Units units, int count) {
    this.units = units;
    long key = Address.of(0, Purpose.CLUSTERING, 0);
    DataSet sample = data.select(RowMeans.sample(data, count, key));
    if (Gaps.rowsOf(sample).length > 0) {
      sample = new StandIns(units, KnownMoments.of(sample).means()).filled(sample, key);
    }
    rows = VisibleLayer.of(units).newStates(count, sample.isBinary());
    ChainStates.readRows(sample, 0, count, rows);
    fitted = count / 2;
  }

  /** It depends on the checked rows alone, and not on a run's seed. */
  static boolean hasFarApartClusters(DataSet data, Units units) {
    int count =
        Math.min(
            Copies.inAnEpoch(data),
            Math.min(MOST_ROWS, (data.isBinary() ? 8 : 1) * MOST_CELLS / units.size()));
    if (count < FEWEST_ROWS) {
      return false;
    }
    Clustering sample = new Clustering(data, units, count);
    return IntStream.iterate(
            2, components -> components <= MOST_COMPONENTS, components -> 2 * components)
        .anyMatch(
            components ->
                sample.leastCrossing(components) < RARE_CROSSING / (components * components));
  }

  private double leastCrossing(int components) {
    double[][] belonging = new double[fitted][components];
    for (int row = 0; row < fitted; row++) {
      belonging[row][row % components] = 1;
    }
    for (int iteration = 1; iteration < ITERATIONS; iteration++) {
      belonging = refitted(belonging, 0, fitted);
    }
    double[][] heldOut = refitted(belonging, fitted, rows.chains());
    return IntStream.range(1, 1 << (components - 1))
        .mapToDouble(group -> crossing(heldOut, group))
        .min()
        .orElseThrow();
  }

  /**
   * One step of expectation-maximisation, which gives the rows in a range their share in each
   * component.
   */
  private double[][] refitted(double[][] belonging, int from, int to) {
    double[][] logs = new double[to - from][belonging[0].length];
    for (int component = 0; component < belonging[0].length; component++) {
      double[] sums = new double[units.size()];
      double size = 1e-3;
      for (int row = 0; row < fitted; row++) {
        if (belonging[row][component] > 1e-3) {
          ChainStates.addTo(rows, row, belonging[row][component], sums);
          size += belonging[row][component];
        }
      }
      Independent columns =
          new Independent(units, MathArrays.scale(1 / size, sums), (int) Math.ceil(size));
      double logSize = StrictMath.log(size);
      for (int row = from; row < to; row++) {
        logs[row - from][component] = logSize + columns.logProbability(rows, row);
      }
    }
    for (double[] row : logs) {
      double total = LogSum.of(row);
      Arrays.setAll(row, component -> StrictMath.exp(row[component] - total));
    }
    return logs;
  }

  /** The chance that a step leaves a group of components, over that of a fresh draw. */
  private static double crossing(double[][] belonging, int group) {
    double share = 0;
    double crossing = 0;
    for (double[] row : belonging) {
      double inside = 0;
      for (int component = 0; component < row.length; component++) {
        inside += (group >> component & 1) * row[component];
      }
      share += inside / belonging.length;
      crossing += inside * (1 - inside) / belonging.length;
    }
    return Math.min(share, 1 - share) < SMALLEST_CLUSTER ? 1 : crossing / (share * (1 - share));
  }
}
