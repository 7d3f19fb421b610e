package io.leancd.cli.internal.report;

import com.google.common.primitives.Doubles;
import io.leancd.api.DataSet;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Chooses the few rows, columns or points that keep a report cheap, the same ones each time. */
final class Picks {
  /** The most floats in one array of rows, and pixels in one picture. */
  private static final int MOST_CELLS = 1 << 22;

  private Picks() {}

  /** How many things of some size to take: {@code most}, or fewer if they are large, but one. */
  static int fitting(int most, int cellsEach) {
    return Math.max(1, Math.min(most, MOST_CELLS / Math.max(1, cellsEach)));
  }

  /** The cells of the chosen rows. */
  static float[][] values(DataSet rows, int[] chosen) {
    float[][] values = new float[chosen.length][rows.columns()];
    for (int row = 0; row < chosen.length; row++) {
      rows.copyValues(chosen[row], values[row]);
    }
    return values;
  }

  /** At most {@code most} of 0 to {@code count - 1}, evenly spaced, with the first and the last. */
  static int[] evenly(int count, int most) {
    int chosen = Math.min(count, most);
    return IntStream.range(0, chosen)
        .map(pick -> (int) ((long) pick * (count - 1) / Math.max(1, chosen - 1)))
        .toArray();
  }

  /** At most {@code most} of 0 to {@code count - 1}, in random order and without repeats. */
  private static int[] atRandom(int count, int most) {
    return new Random(count).ints(0, count).distinct().limit(Math.min(count, most)).toArray();
  }

  /**
   * At most {@code most} rows that count alike. A weighted row comes as often as its copies would.
   */
  static DataSet byWeight(DataSet rows, int most) {
    int[] chosen = rowsByWeight(rows, most);
    return rows.select(chosen).withWeights(Arrays.stream(chosen).mapToDouble(row -> 1).toArray());
  }

  private static int[] rowsByWeight(DataSet rows, int most) {
    double[] ends = IntStream.range(0, rows.rows()).mapToDouble(rows::weight).toArray();
    if (Doubles.min(ends) == Doubles.max(ends)) {
      return atRandom(ends.length, most);
    }
    for (int row = 1; row < ends.length; row++) {
      ends[row] += ends[row - 1];
    }
    double total = ends[ends.length - 1];
    int count = (int) Math.min(most, Math.max(ends.length, total));
    return Arrays.stream(atRandom(count, count))
        .map(slice -> Arrays.binarySearch(ends, (slice + 0.5) / count * total))
        .map(found -> found < 0 ? -found - 1 : found)
        .toArray();
  }
}
