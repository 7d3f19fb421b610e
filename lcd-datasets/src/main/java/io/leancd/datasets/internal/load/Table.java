package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.PackedRow;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file's modelled cells as floats, and its carried columns as text. A categorical cell is a code:
 * the place of its spelling in {@link #spellings}. The cells are kept if they take a small part of
 * the heap, and otherwise read again for each pass.
 */
public final class Table {
  /** Sees one row's cells, and may overwrite them. */
  interface Visitor {
    void visit(int row, float[] cells);
  }

  private static final int CELLS_BETWEEN_REPORTS = 1 << 18;
  private static final int HEAP_SHARE = 3;

  private final Input input;
  private final Layout layout;
  private final Columns columns;
  private final Monitor monitor;
  private final boolean categorical;
  private final List<Map<String, Integer>> codes = new ArrayList<>();
  private final Map<Integer, List<String>> texts = new TreeMap<>();
  private @Nullable List<PackedRow> kept = new ArrayList<>();
  private int rows;

  private Table(Input input, Layout layout, Columns columns, boolean categorical, Monitor monitor) {
    this.input = input;
    this.layout = layout;
    this.columns = columns;
    this.categorical = categorical;
    this.monitor = monitor;
    while (categorical && codes.size() < width()) {
      codes.add(new LinkedHashMap<>());
    }
    Stream.of(
            columns.withRole(Columns.ID),
            columns.withRole(Columns.LABEL),
            find(DataSettings.GROUP),
            find(DataSettings.WEIGHT_COLUMN))
        .flatMapToInt(Arrays::stream)
        .forEach(column -> texts.put(column, new ArrayList<>()));
  }

  static Table read(
      Input input, RowReader reader, Columns columns, boolean categorical, Monitor monitor)
      throws IOException {
    Table table = new Table(input, reader.layout(), columns, categorical, monitor);
    if (!categorical) {
      table.refuseText();
    }
    table.scan(reader, RowChoice.rowsToRead(input.settings()));
    return table;
  }

  private void refuseText() {
    List<Integer> words =
        Arrays.stream(columns.modelled())
            .filter(
                column ->
                    layout.content(column) == Content.TEXT
                        || layout.content(column) == Content.LETTERS)
            .boxed()
            .toList();
    if (!words.isEmpty()) {
      throw new BadInputException(
          "%s has text, not numbers, in column %s; set it aside with --label %d, --id or --drop, or model categories with --visible categorical."
              .formatted(
                  input.file(),
                  Words.some(
                      words.stream()
                          .map(column -> Columns.describe(layout.names(), column))
                          .toList()),
                  words.get(0) + 1));
    }
  }

  private void scan(RowReader reader, int limit) throws IOException {
    long expected = Math.min(layout.rows(), limit);
    Limits.checkHeap(input.file(), expected, width());
    double[] read = new double[layout.columns()];
    float[] cells = new float[width()];
    int weights = Arrays.stream(find(DataSettings.WEIGHT_COLUMN)).findFirst().orElse(-1);
    Map<String, String> shared = new HashMap<>();
    long room = Runtime.getRuntime().maxMemory() / HEAP_SHARE;
    for (; rows < limit && reader.next(read); rows++) {
      report(rows, expected);
      convert(reader, read, rows, cells);
      texts.forEach(
          (column, values) -> {
            String text =
                column == weights
                    ? spelling(reader.text(column), read[column])
                    : Input.text(reader, read, column);
            values.add(
                columns.roles().charAt(column) == Columns.ID
                    ? text
                    : shared.computeIfAbsent(text, Function.identity()));
          });
      if (kept != null) {
        PackedRow packed = PackedRow.of(cells, cells.length);
        kept.add(packed);
        room -= packed.bytes() + PackedRow.OVERHEAD_BYTES;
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
      if (monitor.isCancelled()) {
        throw new CancellationException();
      }
      monitor.progress(task(), row, total);
    }
  }

  private void convert(RowReader reader, double[] read, int row, float[] cells) {
    int[] modelled = columns.modelled();
    if (categorical) {
      for (int i = 0; i < modelled.length; i++) {
        cells[i] = code(codes.get(i), reader.text(modelled[i]), read[modelled[i]]);
      }
      return;
    }
    for (int i = 0; i < modelled.length; i++) {
      // Adding zero turns -0 into 0.
      float cell = (float) read[modelled[i]] + 0f;
      cells[i] = cell;
      if (!Float.isFinite(cell)) {
        checkMissing(reader, read, row, modelled[i]);
      }
    }
  }

  private void checkMissing(RowReader reader, double[] read, int row, int column) {
    if (!Cells.isMissing(Input.text(reader, read, column))) {
      throw input.badCell(
          reader,
          read,
          row,
          column,
          Double.isNaN(read[column])
              ? "is not a number; mend it, or set the column aside with --id, --label or --drop"
              : "is beyond the range of a float (3.4e38); mend it");
    }
  }

  /** A word as it is, and a number in one spelling, so that 1 and 1.0 are the same. */
  public static String spelling(@Nullable String text, double number) {
    return text != null && (Double.isNaN(number) || Character.isLetter(text.charAt(0)))
        ? text
        : Cells.format(number);
  }

  private static float code(Map<String, Integer> codes, @Nullable String text, double number) {
    String spelling = spelling(text, number);
    Integer code = codes.get(spelling);
    if (code == null) {
      if (Cells.isMissing(spelling)) {
        return Float.NaN;
      }
      code = codes.size();
      codes.put(spelling, code);
    }
    return code;
  }

  /** Visits the given rows in the file's order, with a buffer of at least {@code room} cells. */
  void forEach(BitSet wanted, int room, Visitor visitor) {
    float[] cells = new float[Math.max(room, width())];
    if (kept != null) {
      for (int row = wanted.nextSetBit(0); row >= 0; row = wanted.nextSetBit(row + 1)) {
        kept.get(row).unpack(cells, width());
        visitor.visit(row, cells);
      }
      return;
    }
    reread(
        wanted,
        (reader, read, row) -> {
          convert(reader, read, row, cells);
          visitor.visit(row, cells);
        });
  }

  /** Sees one row as the file has it. */
  public interface RawVisitor {
    void visit(RowReader reader, double[] cells, int row) throws IOException;
  }

  private void reread(BitSet wanted, RawVisitor visitor) {
    reread(
        input,
        layout.columns(),
        wanted,
        (reader, read, row) -> {
          report(row, wanted.length());
          visitor.visit(reader, read, row);
        });
    monitor.progress(task(), wanted.length(), wanted.length());
  }

  /** Reads the wanted rows of a file of this width again. */
  public static void reread(Input input, int width, BitSet wanted, RawVisitor visitor) {
    input.read(
        Monitor.SILENT,
        reader -> {
          double[] read = new double[width];
          for (int row = 0; row < wanted.length(); row++) {
            if (reader.layout().columns() != width || !reader.next(read)) {
              throw input.changed();
            }
            if (wanted.get(row)) {
              visitor.visit(reader, read, row);
            }
          }
          return wanted;
        });
  }

  public static BitSet setOf(int[] rows) {
    BitSet set = new BitSet();
    Arrays.stream(rows).forEach(set::set);
    return set;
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
    return Columns.find(input.file(), layout, input.settings(), setting);
  }

  /** A categorical column's different cells, in order of first occurrence. */
  List<String> spellings(int cell) {
    return List.copyOf(codes.get(cell).keySet());
  }

  /** An id, label, group or weight column, by its place in the file. */
  List<String> texts(int column) {
    return Objects.requireNonNull(texts.get(column));
  }

  boolean hasSequences() {
    return hasSequences(layout);
  }

  static boolean hasSequences(Layout layout) {
    return layout.content(layout.columns() - 1) == Content.LETTERS;
  }

  boolean isCategorical() {
    return categorical;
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
