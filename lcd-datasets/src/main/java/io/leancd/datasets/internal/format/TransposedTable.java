package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A text table of numbers with a sample in each column: its header gives ids, and a first column of
 * words gives names.
 */
final class TransposedTable implements RowReader {
  private final ColumnStore features = new ColumnStore();
  private final List<String> ids;
  private final Layout layout;
  private int row;

  /** Reads and closes {@code table}. */
  TransposedTable(Path file, RowReader table) throws IOException {
    Layout stored = table.layout();
    int first = stored.content(0) == Content.NUMBERS ? 0 : 1;
    ids = stored.names().stream().skip(first).toList();
    List<String> names = new ArrayList<>(ids.isEmpty() ? List.of() : List.of("id"));
    List<Content> contents = new ArrayList<>(ids.isEmpty() ? List.of() : List.of(Content.IDS));
    try (table) {
      double[] cells = new double[stored.columns()];
      while (table.next(cells)) {
        for (int column = first; column < cells.length; column++) {
          String text = Double.isNaN(cells[column]) ? table.text(column) : null;
          if (text != null && !Cells.isMissing(text)) {
            throw new BadInputException(
                "%s, line %d, column %d: %s is not a number, as --samples columns needs; mend it, or save a sample a row."
                    .formatted(file, table.line(), column + 1, Words.quote(text)));
          }
        }
        names.add(Objects.requireNonNull(table.text(0)));
        contents.add(Content.NUMBERS);
        features.add(Arrays.copyOfRange(cells, first, cells.length));
      }
    }
    Limits.checkColumns(file, contents.size());
    layout =
        Layout.of(contents)
            .withNames(first == 1 ? names : List.of())
            .withRows(stored.columns() - (long) first);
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
    cells[0] = Double.NaN;
    features.copyRow(row++, cells, ids.isEmpty() ? 0 : 1);
    return true;
  }

  @Override
  public @Nullable String text(int column) {
    return column == 0 && !ids.isEmpty() ? ids.get(row - 1) : null;
  }

  @Override
  public void close() {}
}
