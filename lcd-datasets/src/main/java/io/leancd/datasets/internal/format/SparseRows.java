package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.RowReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import us.hebi.matlab.mat.types.Sparse;

/**
 * A sparse MATLAB matrix as rows, in time that follows its non-zeros whichever way it is turned.
 */
final class SparseRows implements RowReader {
  private final Layout layout;

  /** Where each row's entries end in {@link #indices} and {@link #values}. */
  private final int[] ends;

  private final int[] indices;
  private final double[] values;
  private int row;

  SparseRows(Path file, Sparse matrix, boolean samplesLast) {
    int rows = samplesLast ? matrix.getNumCols() : matrix.getNumRows();
    int columns = samplesLast ? matrix.getNumRows() : matrix.getNumCols();
    Limits.checkColumns(file, columns);
    Limits.checkHeap(file, rows, 0);
    layout = Layout.numbers(columns).withRows(rows);
    // A counting sort: each row's start moves up to its end as its entries are placed.
    ends = new int[rows + 1];
    matrix.forEach(
        (down, across, value, imaginary) ->
            ends[Objects.checkIndex(samplesLast ? across : down, rows) + 1]++);
    for (int at = 0; at < rows; at++) {
      ends[at + 1] += ends[at];
    }
    indices = new int[ends[rows]];
    values = new double[indices.length];
    matrix.forEach(
        (down, across, value, imaginary) -> {
          int at = ends[samplesLast ? across : down]++;
          indices[at] = Objects.checkIndex(samplesLast ? down : across, columns);
          values[at] = value;
        });
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public boolean next(double[] cells) {
    if (row == layout.rows()) {
      return false;
    }
    Arrays.fill(cells, 0);
    for (int at = row == 0 ? 0 : ends[row - 1]; at < ends[row]; at++) {
      cells[indices[at]] = values[at];
    }
    row++;
    return true;
  }

  @Override
  public void close() {}
}
