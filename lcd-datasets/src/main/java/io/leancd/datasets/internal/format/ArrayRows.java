package io.leancd.datasets.internal.format;

import com.google.common.math.LongMath;
import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Frame;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An array of any rank as rows. Samples lie along its first or last axis, and the other axes are
 * flattened with the last running fastest, whichever order the file keeps.
 */
final class ArrayRows implements RowReader {
  private final Path file;
  private final Elements elements;
  private final Layout layout;
  private final int rows;
  private final boolean samplesAreContiguous;
  private final int @Nullable [] storedAt;
  private final double[] stored;
  private final ColumnStore columns = new ColumnStore();
  private int row;

  ArrayRows(
      Path file, List<Integer> axes, boolean columnMajor, boolean samplesLast, Elements elements) {
    if (axes.isEmpty()) {
      throw new BadInputException(
          "%s holds a single number; give an array with a row for each sample.".formatted(file));
    }
    // A vector is one column.
    List<Integer> shape = axes.size() == 1 ? List.of(axes.get(0), 1) : axes;
    int last = shape.size() - 1;
    List<Integer> sample = samplesLast ? shape.subList(0, last) : shape.subList(1, last + 1);
    Limits.checkColumnsOrTurn(file, product(sample));
    this.file = file;
    this.elements = elements;
    rows = shape.get(samplesLast ? last : 0);
    stored = new double[(int) product(sample)];
    samplesAreContiguous = samplesLast == columnMajor || rows == 1 || stored.length == 1;
    storedAt = columnMajor && sample.size() > 1 ? columnMajorPositions(sample) : null;
    Layout plain = Layout.numbers(stored.length).withRows(rows);
    layout = image(sample).map(image -> plain.with(DataKeys.IMAGE, image.toString())).orElse(plain);
  }

  static boolean samplesLast(Settings settings, boolean unlessSet) {
    return settings.find(DataKeys.SAMPLES).map("columns"::equals).orElse(unlessSet);
  }

  static long product(List<Integer> shape) {
    return shape.stream().mapToLong(Integer::longValue).reduce(1, LongMath::saturatedMultiply);
  }

  /** For each cell in row-major order, its place in column-major order. */
  static int[] columnMajorPositions(List<Integer> shape) {
    int[] positions = new int[(int) product(shape)];
    for (int cell = 0; cell < positions.length; cell++) {
      int rest = cell;
      for (int axis = shape.size() - 1; axis >= 0; axis--) {
        positions[cell] = positions[cell] * shape.get(axis) + rest % shape.get(axis);
        rest /= shape.get(axis);
      }
    }
    return positions;
  }

  private static Optional<Frame> image(List<Integer> sample) {
    List<Integer> axes = sample.stream().filter(size -> size > 1).toList();
    return axes.size() == 2 || (axes.size() == 3 && axes.get(2) == 3)
        ? Optional.of(new Frame(axes.get(0), axes.get(1), axes.size() == 2 ? 1 : 3))
        : Optional.empty();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public boolean next(double[] cells) throws IOException {
    if (row == rows) {
      return false;
    }
    double[] target = storedAt == null ? cells : stored;
    if (samplesAreContiguous) {
      elements.read(target);
    } else {
      if (row == 0) {
        readColumns();
      }
      columns.copyRow(row, target, 0);
    }
    if (storedAt != null) {
      for (int cell = 0; cell < storedAt.length; cell++) {
        cells[cell] = stored[storedAt[cell]];
      }
    }
    row++;
    return true;
  }

  private void readColumns() throws IOException {
    Limits.checkHeap(file, rows, stored.length, false);
    double[] column = new double[rows];
    while (columns.size() < stored.length) {
      elements.read(column);
      columns.add(column);
    }
  }

  @Override
  public void close() throws IOException {
    elements.close();
  }
}
