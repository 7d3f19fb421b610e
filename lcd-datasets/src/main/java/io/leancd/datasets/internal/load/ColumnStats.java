package io.leancd.datasets.internal.load;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Each column's range and moments over the cells that are not missing. */
final class ColumnStats {
  final float[] min;
  final float[] max;
  private final double[] sum;
  private final int[] missing;
  private final boolean[] fractional;
  private long nonZeros;
  private int rows;

  ColumnStats(int width) {
    min = new float[width];
    max = new float[width];
    sum = new double[width];
    missing = new int[width];
    fractional = new boolean[width];
    Arrays.fill(min, Float.POSITIVE_INFINITY);
    Arrays.fill(max, Float.NEGATIVE_INFINITY);
  }

  static ColumnStats of(Table table, int[] rows) {
    ColumnStats stats = new ColumnStats(table.width());
    table.forEach(Table.setOf(rows), 0, (row, cells) -> stats.add(cells));
    return stats;
  }

  void add(float[] cells) {
    int found = 0;
    for (int column = 0; column < sum.length; column++) {
      float cell = cells[column];
      if (cell != (int) cell) {
        if (Float.isNaN(cell)) {
          missing[column]++;
          continue;
        }
        fractional[column] = true;
      }
      if (cell < min[column]) {
        min[column] = cell;
      }
      if (cell > max[column]) {
        max[column] = cell;
      }
      sum[column] += cell;
      int bits = Float.floatToRawIntBits(cell);
      found += (bits | -bits) >>> 31;
    }
    nonZeros += found;
    rows++;
  }

  int width() {
    return sum.length;
  }

  int rows() {
    return rows;
  }

  /** Infinite if every cell is missing. */
  double min() {
    return IntStream.range(0, width()).mapToDouble(column -> min[column]).min().orElseThrow();
  }

  double max() {
    return IntStream.range(0, width()).mapToDouble(column -> max[column]).max().orElseThrow();
  }

  double sum() {
    return Arrays.stream(sum).sum();
  }

  long missing() {
    return Arrays.stream(missing).asLongStream().sum();
  }

  long nonZeros() {
    return nonZeros;
  }

  /** Zero for a column that is all missing. */
  double mean(int column) {
    return sum[column] / Math.max(1, rows - missing[column]);
  }

  boolean isWhole(int column) {
    return !fractional[column];
  }

  boolean isWhole() {
    return IntStream.range(0, width()).allMatch(this::isWhole);
  }

  boolean isConstant(int column) {
    return min[column] >= max[column];
  }

  boolean isWithinUnitRange() {
    return min() >= 0 && max() <= 1;
  }
}
