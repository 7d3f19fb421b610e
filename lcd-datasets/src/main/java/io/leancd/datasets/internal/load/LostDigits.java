package io.leancd.datasets.internal.load;

import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Watches the cells that a float does not hold exactly, for columns whose spread is lost in that.
 */
final class LostDigits {
  /** A column that keeps fewer different values than this over its range is harmed. */
  private static final int FEWEST_LEVELS = 1000;

  private final double[] min;
  private final double[] max;
  private final long[] count;

  LostDigits(int width) {
    min = new double[width];
    max = new double[width];
    count = new long[width];
  }

  void add(int column, double cell) {
    boolean first = count[column]++ == 0;
    min[column] = first ? cell : Math.min(min[column], cell);
    max[column] = first ? cell : Math.max(max[column], cell);
  }

  /** Warns of the first such column, with what to subtract from it. */
  void warn(Table table, ColumnStats stats, Monitor monitor) {
    int[] harmed =
        IntStream.range(0, count.length).filter(column -> isHarmed(column, stats)).toArray();
    if (harmed.length > 0) {
      monitor.warning(
          "lost-digits",
          "%s: the cells of column %s differ too little for their size, and run together as 32-bit floats; subtract an origin first, such as %s from column %s."
              .formatted(
                  table.input().file(),
                  Words.some(Arrays.stream(harmed).mapToObj(table::describe).toList()),
                  Cells.format(min[harmed[0]]),
                  table.describe(harmed[0])));
    }
  }

  private boolean isHarmed(int column, ColumnStats stats) {
    boolean varies = min[column] < max[column] || count[column] < stats.known(column);
    double size = Math.max(Math.abs(min[column]), Math.abs(max[column]));
    return count[column] > 0
        && varies
        && stats.max(column) - stats.min(column) < FEWEST_LEVELS * Math.ulp((float) size);
  }
}
