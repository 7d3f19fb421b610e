package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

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

  SparseRows(Path file, MatVariables matrix, boolean samplesLast) throws IOException {
    int height = matrix.shape().get(0);
    int width = matrix.shape().get(1);
    int rows = samplesLast ? width : height;
    Limits.checkColumnsOrTurn(file, samplesLast ? height : width);
    Limits.checkHeap(file, rows, 0, false);
    layout = Layout.numbers(samplesLast ? height : width).withRows(rows);

    int[] downs = matrix.integers();
    int[] starts = matrix.integers();
    if (starts.length != width + 1L
        || starts[0] != 0
        || starts[width] > downs.length
        || IntStream.range(0, width).anyMatch(across -> starts[across] > starts[across + 1])
        || Arrays.stream(downs, 0, starts[width]).anyMatch(down -> down < 0 || down >= height)) {
      throw MatVariables.damaged();
    }
    double[] stored = matrix.values(starts[width]);

    // A counting sort: each row's start moves up to its end as its entries are placed.
    ends = new int[rows + 1];
    for (int across = 0; across < width; across++) {
      for (int entry = starts[across]; entry < starts[across + 1]; entry++) {
        ends[(samplesLast ? across : downs[entry]) + 1]++;
      }
    }
    for (int at = 0; at < rows; at++) {
      ends[at + 1] += ends[at];
    }
    indices = new int[stored.length];
    values = new double[stored.length];
    for (int across = 0; across < width; across++) {
      for (int entry = starts[across]; entry < starts[across + 1]; entry++) {
        int at = ends[samplesLast ? across : downs[entry]]++;
        indices[at] = samplesLast ? downs[entry] : across;
        values[at] = stored[entry];
      }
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
      cells[indices[at]] = values[at];
    }
    row++;
    return true;
  }

  @Override
  public void close() {}
}
