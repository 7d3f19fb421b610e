package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.PackedRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Columns that arrive one at a time, kept exactly and compactly so that they can be read by row.
 */
final class ColumnStore {
  private final List<IntToDoubleFunction> columns = new ArrayList<>();

  void add(double[] column) {
    float[] narrow = new float[column.length];
    boolean exact = true;
    for (int row = 0; row < column.length; row++) {
      narrow[row] = (float) column[row];
      exact &= narrow[row] == column[row] || Double.isNaN(column[row]);
    }
    if (exact) {
      columns.add(PackedRow.of(narrow, narrow.length)::get);
    } else {
      double[] wide = column.clone();
      columns.add(row -> wide[row]);
    }
  }

  int size() {
    return columns.size();
  }

  void copyRow(int row, double[] into, int offset) {
    for (int column = 0; column < columns.size(); column++) {
      into[offset + column] = columns.get(column).applyAsDouble(row);
    }
  }
}
