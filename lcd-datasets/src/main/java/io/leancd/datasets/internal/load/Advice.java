package io.leancd.datasets.internal.load;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.format.Plink;
import io.leancd.datasets.internal.format.TextFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Warnings about data that can be trained on, but probably not as the user meant. */
final class Advice {
  private static final Pattern LABEL_NAME =
      Pattern.compile("(?i)labels?|class|target|outcome|y|id|index");
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(total|sum|mean|average)s?:?");
  private static final int MOST_LEVELS = 10;
  private static final int MOST_CLASSES = 101;
  private static final int ROWS_SAMPLED = 1000;
  private static final int LEAST_ROWS = 10;

  /** The edges of images are expected to become constant. */
  private static final double SHARE_OF_EDGES = 0.25;

  private Advice() {}

  static void onLabels(Table table, ColumnStats stats, Monitor monitor) {
    Settings settings = table.input().settings();
    if (stats.width() < 3
        || table.layout().decided().has(DataKeys.IMAGE)
        || settings.has(DataKeys.COLUMNS)) {
      return;
    }
    for (int column : new int[] {0, stats.width() - 1}) {
      int position = table.columns().modelled()[column];
      boolean named =
          !table.layout().names().isEmpty()
              && LABEL_NAME.matcher(table.layout().names().get(position)).matches();
      if (named || standsOut(stats, column)) {
        monitor.warning(
            "label-column",
            "%s: column %s looks like a label or an id, but will be modelled; if it is one, add %s."
                .formatted(
                    table.input().file(),
                    table.describe(column),
                    ColumnChoice.withLabel(settings, position)));
      }
    }
  }

  /**
   * Whole numbers beside fractions, beside 0/1 cells, or beside a square picture; or a row count.
   */
  private static boolean standsOut(ColumnStats stats, int column) {
    double span = stats.max(column) - stats.min(column);
    if (!stats.isWhole(column) || span < 1) {
      return false;
    }
    int[] others = IntStream.range(0, stats.width()).filter(other -> other != column).toArray();
    boolean counts =
        stats.rows() >= LEAST_ROWS
            && span == stats.rows() - 1
            && stats.mean(column) == stats.min(column) + span / 2;
    boolean besideFractions =
        stats.rows() >= LEAST_ROWS && Arrays.stream(others).noneMatch(stats::isWhole);
    boolean besideBits =
        span > 1
            && Arrays.stream(others)
                .allMatch(other -> stats.min(other) >= 0 && stats.max(other) <= 1);
    boolean besidePicture =
        span > 1
            && Images.square(others.length).isPresent()
            && Arrays.stream(others).anyMatch(other -> stats.max(other) > stats.max(column));
    return counts || (span < MOST_CLASSES && (besideFractions || besideBits || besidePicture));
  }

  /** The first rows made a column look like ids, or like one label for all; the rest may not. */
  static void onColumnsSetAside(Table table, Monitor monitor) {
    if (!table.input().format().equals(TextFormat.NAME)
        || table.layout().decided().get(Hints.PACKED)
        || Plink.isHeader(table.layout().names())
        || Hints.isTable(table.input().settings())
        || table.input().settings().has(DataKeys.COLUMNS)) {
      return;
    }
    Set<Integer> chosen =
        Stream.of(DataKeys.ID, DataKeys.LABEL, DataKeys.GROUP, DataKeys.TARGET)
            .flatMapToInt(setting -> Arrays.stream(table.find(setting)))
            .boxed()
            .collect(Collectors.toSet());
    for (char role : new char[] {Columns.ID, Columns.LABEL}) {
      for (int column : table.columns().withRole(role)) {
        long different =
            chosen.contains(column) ? -1 : table.texts(column).stream().distinct().count();
        if (different >= 0 && different != (role == Columns.ID ? table.rows() : 1)) {
          monitor.warning(
              "unmodelled-column",
              "%s: column %s is not modelled, as its first rows look like %s, but it has %d different cells in %d rows; confirm that with `%s=%d`, or choose the columns with `data.columns`."
                  .formatted(
                      table.input().file(),
                      Columns.describe(table.layout().names(), column),
                      role == Columns.ID ? "ids" : "one label",
                      different,
                      table.rows(),
                      role == Columns.ID ? DataKeys.ID : DataKeys.LABEL,
                      column + 1));
        }
      }
    }
  }

  static void onTotals(Table table, Monitor monitor) {
    List<String> names = new ArrayList<>();
    Arrays.stream(table.columns().withRole(Columns.ID))
        .forEach(column -> names.add(table.texts(column).get(table.rows() - 1)));
    List<String> cells = Hints.isTable(table.input().settings()) ? table.spellings(0) : List.of();
    if (!cells.isEmpty() && TOTAL.matcher(cells.get(cells.size() - 1)).matches()) {
      // Among a first column's categories or dates, such a name is new in the last row.

      int[] rowsWithIt = {0};
      table.forEach(
          IntStream.range(0, table.rows()).toArray(),
          (row, codes) -> {
            if (codes[0] == cells.size() - 1 && rowsWithIt[0]++ == 0 && row == table.rows() - 1) {
              names.add(cells.get(cells.size() - 1));
            }
          });
    }
    for (String last : names) {
      if (TOTAL.matcher(last).matches()) {
        monitor.warning(
            "totals-row",
            "%s: the last row is named %s; if it is not a sample, add `data.rows=%d`."
                .formatted(table.input().file(), Words.quote(last), table.rows() - 1));
      }
    }
  }

  static void onBinarising(
      Table table,
      int[] rows,
      ColumnStats stats,
      NumericCoding coding,
      boolean image,
      Monitor monitor) {
    if (coding.binarize().equals(NumericCoding.THRESHOLD)) {
      int[] flattened =
          IntStream.range(0, stats.width())
              .filter(
                  column ->
                      !stats.isConstant(column)
                          && (coding.scaled(column, stats.max(column)) <= 0.5
                              || coding.scaled(column, stats.min(column)) > 0.5))
              .toArray();
      if (flattened.length > (image ? SHARE_OF_EDGES * stats.width() : 0)) {
        monitor.warning(
            "binarised-constant",
            "%s: binarising makes %s constant; consider `data.scale-by=column`, or `data.scale=true` alone."
                .formatted(table.input().file(), describe(table, flattened)));
      }
    }
    if (!coding.binarize().equals(NumericCoding.NONE) && !image) {
      BitSet merged = new BitSet();
      table.forEach(
          Arrays.copyOf(rows, Math.min(rows.length, ROWS_SAMPLED)),
          (row, cells) -> {
            for (int column = 0; column < stats.width(); column++) {
              if (cells[column] > stats.min(column)
                  && cells[column] < stats.max(column)
                  && stats.isWhole(column)
                  && stats.max(column) - stats.min(column) < MOST_LEVELS) {
                merged.set(column);
              }
            }
          });
      if (!merged.isEmpty()) {
        monitor.warning(
            "binarised-levels",
            "%s: binarising merges the levels of %s; `visible=categorical` keeps them apart."
                .formatted(table.input().file(), describe(table, merged.stream().toArray())));
      }
    }
  }

  static void onDrawingWeightedRows(Source source, Monitor monitor) {
    String binarize = source.table().input().settings().get(DataKeys.BINARIZE);
    if (source.weights() != null && binarize.equals(NumericCoding.SAMPLE)) {
      monitor.warning(
          "binarised-once",
          "`data.binarize=sample` draws each row once, so a heavy row's one draw stands for all its"
              + " copies; use `data.scale=true` in its place, which keeps cells as probabilities.");
    }
  }

  private static String describe(Table table, int[] columns) {
    return (columns.length == 1 ? "column " : "columns ")
        + Words.some(Arrays.stream(columns).mapToObj(table::describe).toList());
  }
}
