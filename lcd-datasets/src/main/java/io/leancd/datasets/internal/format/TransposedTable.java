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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A text table of numbers with a sample in each column: its header gives ids, and a first column of
 * words gives names.
 */
final class TransposedTable implements RowReader {
  private final ColumnStore features = new ColumnStore();
  private final List<String> ids;

  /** For each feature, by sample, the categories that are not spelled as their numbers would be. */
  private final List<Map<Integer, String>> spellings = new ArrayList<>();

  private final Layout layout;
  private int row;

  /** Reads and closes {@code table}. */
  TransposedTable(Path file, RowReader table, boolean keepSpellings) throws IOException {
    Layout stored = table.layout();
    int first = stored.content(0) == Content.NUMBERS ? 0 : 1;
    ids = stored.names().stream().skip(first).toList();
    List<String> names = new ArrayList<>(ids.isEmpty() ? List.of() : List.of("id"));
    List<Content> contents = new ArrayList<>(ids.isEmpty() ? List.of() : List.of(Content.IDS));
    try (table) {
      double[] cells = new double[stored.columns()];
      while (table.next(cells)) {
        Map<Integer, String> unusual = new HashMap<>();
        for (int column = first; column < cells.length; column++) {
          String spelled = keepSpellings ? table.text(column) : null;
          if (spelled != null && !spelled.equals(Cells.format(cells[column]))) {
            unusual.put(column - first, spelled);
          }
          String text = Double.isNaN(cells[column]) ? table.text(column) : null;
          if (text != null && !Cells.isMissing(text)) {
            throw new BadInputException(
                "%s, line %d, column %d: %s is not a number, as `data.samples=columns` needs; mend it, or save a sample a row."
                    .formatted(file, table.line(), column + 1, Words.quote(text)));
          }
        }
        names.add(Objects.requireNonNull(table.text(0)));
        contents.add(Content.NUMBERS);
        spellings.add(Map.copyOf(unusual));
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
    int feature = ids.isEmpty() ? column : column - 1;
    return feature < 0 ? ids.get(row - 1) : spellings.get(feature).get(row - 1);
  }

  @Override
  public void close() {}
}
