package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.PackedRow;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file's modelled cells, as {@link CellReader} gives them, and its carried columns as text. The
 * cells are kept if they fit the heap beside a binary copy, and otherwise read again for each pass.
 */
final class Table {
  /** Sees one row. */
  interface Visitor<T> {
    void visit(int row, T cells);
  }

  private static final int CELLS_BETWEEN_REPORTS = 1 << 18;
  private static final double HEAP_SHARE = 0.7;

  private final Input input;
  private final Layout layout;
  private final Columns columns;
  private final CellReader cellReader;
  private final Monitor monitor;
  private final Map<Integer, List<String>> texts = new TreeMap<>();
  private @Nullable List<PackedRow> kept = new ArrayList<>();
  private int rows;

  private Table(Input input, Layout layout, Columns columns, CellKind type, Monitor monitor) {
    this.input = input;
    this.layout = layout;
    this.columns = columns;
    this.monitor = monitor;
    cellReader = new CellReader(input, layout, columns.modelled(), type.hasStates());
    Stream.of(
            columns.withRole(Columns.ID),
            columns.withRole(Columns.LABEL),
            find(DataKeys.GROUP),
            find(DataKeys.WEIGHT_COLUMN))
        .flatMapToInt(Arrays::stream)
        .forEach(column -> texts.put(column, new ArrayList<>()));
  }

  static Table read(Input input, RowReader reader, Columns columns, CellKind type, Monitor monitor)
      throws IOException {
    Table table = new Table(input, reader.layout(), columns, type, monitor);
    table.scan(reader, RowChoice.rowsToRead(input.settings(), reader.layout()));
    return table;
  }

  private void scan(RowReader reader, int limit) throws IOException {
    long expected = Math.min(layout.rows(), limit);
    Limits.checkHeap(input.file(), expected, width(), !RowChoice.needsAllRows(input.settings()));
    double[] read = new double[layout.columns()];
    float[] cells = new float[width()];
    int weights = Arrays.stream(find(DataKeys.WEIGHT_COLUMN)).findFirst().orElse(-1);
    Map<String, String> shared = new HashMap<>();
    Optional<RowsInPlace> inPlace =
        RowsInPlace.of(input, columns.modelled()).filter(numbers -> !isCategorical());
    double room = HEAP_SHARE * (double) Runtime.getRuntime().maxMemory();
    for (; rows < limit && reader.next(read); rows++) {
      report(rows, expected);
      cellReader.convert(reader, read, rows, cells);
      texts.forEach(
          (column, values) -> {
            String text =
                column == weights
                    ? Cells.canonical(reader.text(column), read[column])
                    : Input.text(reader, read, column);
            values.add(
                columns.roles().charAt(column) == Columns.ID
                    ? text
                    : shared.computeIfAbsent(text, Function.identity()));
          });
      if (kept != null) {
        PackedRow copy = PackedRow.of(cells, cells.length);
        PackedRow packed = inPlace.isPresent() ? inPlace.get().keep(rows, copy) : copy;
        kept.add(packed);
        room -=
            (double) packed.bytes()
                + (double) cells.length / Byte.SIZE
                + 2 * PackedRow.OVERHEAD_BYTES;
        kept = room < 0 ? null : kept;
      }
    }
    monitor.progress(task(), rows, rows);
    if (rows == 0) {
      throw new BadInputException(
          "%s has no rows; give a file with at least one.".formatted(input.file()));
    }
  }

  private String task() {
    return "Reading " + input.file().getFileName();
  }

  private void report(int row, long total) {
    if (row % (CELLS_BETWEEN_REPORTS / layout.columns() + 1) == 0) {
      if (monitor.shouldStop()) {
        throw new CancellationException();
      }
      monitor.progress(task(), row, total);
    }
  }

  /** Visits the given rows in the file's order. The visitor may overwrite the cells. */
  void forEach(int[] wanted, Visitor<float[]> visitor) {
    float[] cells = new float[width()];
    forEachPacked(
        wanted,
        (row, packed) -> {
          packed.unpack(cells, cells.length);
          visitor.visit(row, cells);
        });
  }

  /** As {@link #forEach}, but the visitor may keep the rows. */
  void forEachPacked(int[] wanted, Visitor<PackedRow> visitor) {
    List<PackedRow> all = kept;
    if (all != null) {
      Arrays.stream(wanted).sorted().forEach(row -> visitor.visit(row, all.get(row)));
      return;
    }
    float[] cells = new float[width()];
    input.reread(
        layout.columns(),
        wanted,
        (reader, read, row) -> {
          report(row, rows);
          cellReader.convert(reader, read, row, cells);
          visitor.visit(row, PackedRow.of(cells, cells.length));
        });
    monitor.progress(task(), rows, rows);
  }

  /** The error for a modelled cell. */
  BadInputException badCell(int row, int cell, String problem) {
    return input.badCell(row, columns.modelled()[cell], problem);
  }

  /** A modelled column in words. */
  String describe(int cell) {
    return Columns.describe(layout.names(), columns.modelled()[cell]);
  }

  int[] find(Setting<?> setting) {
    return ColumnChoice.find(input, layout, setting);
  }

  List<String> spellings(int cell) {
    return cellReader.spellings(cell);
  }

  /** A categorical cell with any number in its shortest spelling. */
  String plain(String spelling) {
    return cellReader.plain(spelling);
  }

  /** Whether the file's reader took a categorical cell for a number. */
  boolean isNumber(String spelling) {
    return cellReader.isNumber(spelling);
  }

  /** The commonest spelling of a missing cell, if any is missing. */
  Optional<String> gapSpelling() {
    return cellReader.gapSpelling();
  }

  void warnOfLostDigits(ColumnStats stats) {
    cellReader.lostDigits().warn(this, stats, monitor);
  }

  /** An id, label, group or weight column, by its place in the file. */
  List<String> texts(int column) {
    return Objects.requireNonNull(texts.get(column));
  }

  static boolean hasSequences(Layout layout) {
    return layout.content(layout.columns() - 1) == Content.LETTERS;
  }

  static boolean hasGenotypes(Layout layout) {
    return layout.decided().find(DataKeys.CALLS).filter("genotypes"::equals).isPresent();
  }

  boolean isCategorical() {
    return cellReader.isCategorical();
  }

  Input input() {
    return input;
  }

  Layout layout() {
    return layout;
  }

  Columns columns() {
    return columns;
  }

  int rows() {
    return rows;
  }

  int width() {
    return columns.modelled().length;
  }
}
