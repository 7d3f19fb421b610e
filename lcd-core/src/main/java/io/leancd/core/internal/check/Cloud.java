package io.leancd.core.internal.check;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.UnitHash;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.RowMeans;
import java.util.Arrays;

/** A random sample of some rows that count alike, held as padded floats. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Cloud(DataSet rows, float[][] points, double effectiveShare) {
  private static final int MOST_CELLS = 1 << 22;

  /** How many rows of a width to take: {@code most}, or fewer if they are wide. */
  static int fitting(int most, int width) {
    return Math.max(1, Math.min(most, MOST_CELLS / width));
  }

  /** At most so many rows in a random order, a weighted one as often as its copies would come. */
  static DataSet some(DataSet all, int most, long key) {
    int[] chosen = RowMeans.sample(all, Math.min(Copies.inAnEpoch(all), most), key);
    return all.select(chosen).withWeights(Arrays.stream(chosen).mapToDouble(row -> 1).toArray());
  }

  /** Rows of probabilities, with each cell drawn as 0 or 1. */
  public static DataSet drawn(DataSet rows, long key) {
    float[][] drawn = new float[rows.rows()][];
    for (int row = 0; row < drawn.length; row++) {
      float[] cells = Gaps.cells(rows, row);
      for (int unit = 0; unit < cells.length; unit++) {
        if (!Float.isNaN(cells[unit])) {
          cells[unit] = UnitHash.uniform(Address.with(key, row), unit) < cells[unit] ? 1 : 0;
        }
      }
      drawn[row] = cells;
    }
    return DataSet.of(drawn);
  }

  /** With each column times its factor. */
  static Cloud of(DataSet rows, float[] factors, double effectiveShare) {
    float[][] points = new float[rows.rows()][States.padded(rows.columns())];
    for (int row = 0; row < points.length; row++) {
      rows.copyValues(row, points[row]);
      for (int unit = 0; unit < factors.length; unit++) {
        points[row][unit] *= factors[unit];
      }
    }
    return new Cloud(rows, points, effectiveShare);
  }

  /** The points, without their padding. */
  DataSet scaled() {
    return DataSet.of(
        Arrays.stream(points)
            .map(point -> Arrays.copyOf(point, rows.columns()))
            .toArray(float[][]::new));
  }

  int size() {
    return points.length;
  }

  /** The standard error of the difference of two clouds' means, for a variance of 1. */
  static double noise(double rows, double others) {
    return Math.sqrt(1 / rows + 1 / others);
  }

  double effectiveSize() {
    return size() * effectiveShare;
  }
}
