package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.random.Address;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Statistics of one number for each row, in which a row counts by its weight. */
public final class RowMeans {
  private RowMeans() {}

  public static double mean(DataSet rows, double[] values) {
    double[] shares = shares(rows);
    double mean = 0;
    for (int row = 0; row < values.length; row++) {
      mean += shares[row] * values[row];
    }
    return mean;
  }

  /** The standard error of the mean, with each row taken as one independent draw. */
  public static OptionalDouble standardError(DataSet rows, double[] values) {
    if (values.length < 2) {
      return OptionalDouble.empty();
    }
    double mean = mean(rows, values);
    double[] shares = shares(rows);
    double squares = 0;
    for (int row = 0; row < values.length; row++) {
      double part = shares[row] * (values[row] - mean);
      squares += part * part;
    }
    return OptionalDouble.of(Math.sqrt(squares * values.length / (values.length - 1)));
  }

  /** Some rows, drawn independently and in proportion to their weights. */
  public static int[] draw(DataSet rows, int count, long key) {
    double[] cumulative = shares(rows);
    for (int row = 1; row < cumulative.length; row++) {
      cumulative[row] += cumulative[row - 1];
    }
    return IntStream.range(0, count)
        .map(draw -> Arrays.binarySearch(cumulative, (Address.with(key, draw) >>> 11) * 0x1p-53))
        .map(found -> Math.min(found < 0 ? -found - 1 : found, cumulative.length - 1))
        .toArray();
  }

  /** The weights, scaled to sum to 1. */
  public static double[] shares(DataSet rows) {
    double[] shares = new double[rows.rows()];
    double total = 0;
    for (int row = 0; row < shares.length; row++) {
      shares[row] = rows.weight(row);
      total += shares[row];
    }
    for (int row = 0; row < shares.length; row++) {
      shares[row] /= total;
    }
    return shares;
  }

  /**
   * Rows in a random order, each about as often as its weight says, and of equal ones none twice
   * before all.
   */
  public static int[] sample(DataSet rows, int count, long key) {
    int[] order = Address.permutation(Address.with(key, 1), rows.rows());
    int[] drawn =
        systematic(
            Arrays.stream(order).mapToDouble(row -> StrictMath.log(rows.weight(row))).toArray(),
            count,
            key);
    return Arrays.stream(Address.permutation(Address.with(key, 2), count))
        .map(place -> order[drawn[place]])
        .toArray();
  }

  /** Places in rising order, each as often as its weight is due, rounded up or down by one draw. */
  public static int[] systematic(double[] logWeights, int count, long key) {
    double total = LogSum.of(logWeights);
    double due = (Address.with(key, 0) >>> 11) * 0x1p-53;
    int[] drawn = new int[count];
    int given = 0;
    for (int place = 0; given < count; place++) {
      due =
          place == logWeights.length - 1
              ? count
              : due + count * StrictMath.exp(logWeights[place] - total);
      while (given < Math.min(count, (int) due)) {
        drawn[given++] = place;
      }
    }
    return drawn;
  }
}
