package io.leancd.datasets.internal.load;

import com.google.common.primitives.Floats;
import io.leancd.datasets.internal.PackedRow;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Each column's range and mean over the cells that are not missing. */
final class ColumnStats {
  private final float[] min;
  private final float[] max;
  private final double[] sum;
  private final int[] missing;
  private final int[] nonZeros;
  private final boolean[] fractional;
  private final int rows;

  private ColumnStats(int rows, int width) {
    this.rows = rows;
    min = new float[width];
    max = new float[width];
    sum = new double[width];
    missing = new int[width];
    nonZeros = new int[width];
    fractional = new boolean[width];
    Arrays.fill(min, Float.POSITIVE_INFINITY);
    Arrays.fill(max, Float.NEGATIVE_INFINITY);
  }

  /** Most cells are zeros, so those are only counted. */
  static ColumnStats of(Table table, int[] rows) {
    ColumnStats stats = new ColumnStats(rows.length, table.width());
    PackedRow.CellVisitor adder = stats::add;
    table.forEachPacked(rows, (row, cells) -> cells.forEachNonZero(adder));
    for (int column = 0; column < table.width(); column++) {
      if (stats.nonZeros[column] < rows.length) {
        stats.widen(column, 0);
      }
    }
    return stats;
  }

  private void add(int column, float cell) {
    nonZeros[column]++;
    if (cell != (int) cell) {
      if (Float.isNaN(cell)) {
        missing[column]++;
        return;
      }
      fractional[column] = true;
    }
    widen(column, cell);
    sum[column] += cell;
  }

  private void widen(int column, float cell) {
    if (cell < min[column]) {
      min[column] = cell;
    }
    if (cell > max[column]) {
      max[column] = cell;
    }
  }

  int width() {
    return sum.length;
  }

  int rows() {
    return rows;
  }

  /** Infinite if every cell is missing. */
  double min(int column) {
    return min[column];
  }

  double min() {
    return Floats.min(min);
  }

  double max(int column) {
    return max[column];
  }

  double max() {
    return Floats.max(max);
  }

  /** The number of cells that are not missing. */
  long known() {
    return (long) rows * width() - Arrays.stream(missing).asLongStream().sum();
  }

  int known(int column) {
    return rows - missing[column];
  }

  /** Zero for a column that is all missing. */
  double mean(int column) {
    return sum[column] / Math.max(1, rows - missing[column]);
  }

  double mean() {
    return Arrays.stream(sum).sum() / (double) known();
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

  /** Whether all known cells are -1 or +1, and some are -1. */
  boolean areSpins() {
    return min() == -1 && max() <= 1 && isWhole() && !hasZeros();
  }

  boolean hasZeros() {
    return Arrays.stream(nonZeros).anyMatch(count -> count < rows);
  }
}
