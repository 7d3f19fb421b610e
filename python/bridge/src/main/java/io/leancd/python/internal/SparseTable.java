package io.leancd.python.internal;

import io.leancd.datasets.spi.MemoryTable;
import java.util.Arrays;
import java.util.List;

/** SciPy's compressed sparse rows, in which entries for one cell add up. */
public record SparseTable(
    Flat starts, Flat indices, Flat values, int rows, int columns, List<String> names)
    implements MemoryTable {
  @Override
  public void copyRow(int row, double[] into) {
    Arrays.fill(into, 0, columns, 0);
    long end = (long) starts.get(row + 1);
    for (long entry = (long) starts.get(row); entry < end; entry++) {
      into[(int) indices.get(entry)] += values.get(entry);
    }
  }
}
