package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.MemoryTable;
import io.leancd.datasets.spi.RowReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over a table in memory. */
public final class MemoryRows implements RowReader {
  public static final String FORMAT = "memory";

  private static final int ROWS_SAMPLED = 100;

  /** These would change which cells are read, so they cannot be passed over. */
  private static final List<Setting<?>> ONLY_FOR_FILES =
      List.of(DataKeys.FORMAT, DataKeys.SAMPLES, DataKeys.SKIP);

  private final Path name;
  private final MemoryTable table;
  private final Monitor monitor;
  private final NumberSyntax syntax;
  private final int[] textColumns;
  private final @Nullable String[] texts;
  private final Layout layout;
  private final Set<String> wordsForGaps = new TreeSet<>();
  private int row;

  public MemoryRows(Path name, MemoryTable table, Settings settings, Monitor monitor) {
    for (Setting<?> setting : ONLY_FOR_FILES) {
      if (settings.has(setting)) {
        throw new BadInputException(
            "`%s` is for files; leave it out, and give %s a row for each sample."
                .formatted(setting, name));
      }
    }
    Limits.checkColumns(name, table.columns());
    this.name = name;
    this.table = table;
    this.monitor = monitor;
    Optional<String> mark = settings.find(DataKeys.DECIMAL);
    syntax = mark.filter("comma"::equals).isPresent() ? NumberSyntax.COMMA : NumberSyntax.POINT;
    textColumns = IntStream.range(0, table.columns()).filter(table::hasText).toArray();
    texts = new String[table.columns()];
    Layout plain =
        Layout.of(IntStream.range(0, table.columns()).mapToObj(this::content).toList())
            .withNames(table.names().stream().map(own -> Cells.composed(own.strip())).toList())
            .withRows(table.rows());
    layout = mark.map(own -> plain.with(DataKeys.DECIMAL, own)).orElse(plain);
  }

  private Layout.Content content(int column) {
    return table.hasText(column)
            && IntStream.range(0, Math.min(ROWS_SAMPLED, table.rows()))
                .mapToObj(sampled -> table.text(sampled, column))
                .anyMatch(text -> text != null && NumberSyntax.isWord(text.strip()))
        ? Layout.Content.TEXT
        : Layout.Content.NUMBERS;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public boolean next(double[] cells) {
    if (row == table.rows()) {
      return false;
    }
    table.copyRow(row, cells);
    // One table has one mark, or 1.234 could be read as a thousand.
    for (int column = 0; syntax == NumberSyntax.COMMA && column < cells.length; column++) {
      texts[column] = Cells.format(cells[column]).replace('.', ',');
    }
    for (int column : textColumns) {
      readText(column, cells);
    }
    row++;
    return true;
  }

  private void readText(int column, double[] cells) {
    String given = table.text(row, column);
    if (given == null) {
      texts[column] = syntax == NumberSyntax.COMMA ? texts[column] : null;
      return;
    }
    String text = given.strip();
    texts[column] = text;
    if (Double.isNaN(cells[column])) {
      cells[column] = syntax.parse(text);
    }
    if (text.length() > 1 && Cells.isMissing(text)) {
      wordsForGaps.add(text);
    }
  }

  @Override
  public @Nullable String text(int column) {
    return texts[column];
  }

  /** Memory has its own ways to hold a gap, so NA may well be Namibia. */
  @Override
  public void close() {
    if (!wordsForGaps.isEmpty()) {
      monitor.warning(
          "words-as-gaps",
          "%s: the text %s is taken for a missing cell, as in a file; if it is a category, rename it."
              .formatted(name, Words.some(wordsForGaps.stream().map(Words::quote).toList())));
    }
  }
}
