package io.leancd.python.internal;

import io.leancd.datasets.spi.MemoryTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An array or a frame, row by row.
 *
 * @param words for each column, the texts that its cells number; none for a column of numbers
 */
public record DenseTable(
    Flat cells, int rows, int columns, List<String> names, List<List<String>> words)
    implements MemoryTable {
  @Override
  public void copyRow(int row, double[] into) {
    cells.copy((long) row * columns, into, columns);
    for (int column = 0; column < words.size(); column++) {
      into[column] = hasText(column) ? Double.NaN : into[column];
    }
  }

  @Override
  public boolean hasText(int column) {
    return !words.isEmpty() && !words.get(column).isEmpty();
  }

  @Override
  public @Nullable String text(int row, int column) {
    double code = cells.get((long) row * columns + column);
    return Double.isNaN(code) ? null : words.get(column).get((int) code);
  }
}
