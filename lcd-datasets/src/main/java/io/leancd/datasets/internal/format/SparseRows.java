package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.RowReader;
import java.nio.file.Path;
import java.util.Arrays;

/** A sparse matrix as rows, in time that follows its non-zeros whichever way it is turned. */
final class SparseRows implements RowReader {
  private final Layout layout;

  /** Where each row's entries end in {@link #indices} and {@link #values}. */
  private final int[] ends;

  private final int[] indices;
  private final double[] values;
  private int row;

  SparseRows(Path file, SparseMatrix stored, boolean samplesLast) {
    SparseMatrix matrix = samplesLast ? stored.transposed() : stored;
    Limits.checkColumnsOrTurn(file, matrix.width());
    Limits.checkHeap(file, matrix.height(), 0, false);
    layout = Layout.numbers(matrix.width()).withRows(matrix.height());
    // A counting sort: each row's start moves up to its end as its entries are placed.
    ends = new int[matrix.height() + 1];
    for (int down : matrix.downs()) {
      ends[down + 1]++;
    }
    for (int down = 0; down < matrix.height(); down++) {
      ends[down + 1] += ends[down];
    }
    indices = new int[matrix.values().length];
    values = new double[indices.length];
    for (int entry = 0; entry < indices.length; entry++) {
      int at = ends[matrix.downs()[entry]]++;
      indices[at] = matrix.acrosses()[entry];
      values[at] = matrix.values()[entry];
    }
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
      cells[indices[at]] += values[at];
    }
    row++;
    return true;
  }

  @Override
  public void close() {}
}
