package io.leancd.datasets.internal.load;

import com.google.common.collect.ImmutableMap;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.table.ColumnFit;
import io.leancd.datasets.internal.table.TableColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds the kind and the states of each column of an ordinary table, and tells the user. */
final class TableFit {
  /** The settings that only a table has. */
  static final List<Setting<?>> SETTINGS =
      List.of(
          DataKeys.CATEGORIES,
          DataKeys.NUMBERS,
          DataKeys.DATES,
          DataKeys.DATE_FORMAT,
          DataKeys.BINS,
          DataKeys.POOL);

  private static final Map<Setting<?>, Function<ColumnFit, TableColumn>> KINDS =
      ImmutableMap.of(
          DataKeys.CATEGORIES,
          ColumnFit::asCategories,
          DataKeys.NUMBERS,
          ColumnFit::asNumbers,
          DataKeys.DATES,
          ColumnFit::asDates);
  private static final int MOST_LISTED = 40;

  private final Table table;
  private final int rows;
  private final Monitor monitor;
  private final List<ColumnFit> columns = new ArrayList<>();

  /** By the column's place in the file. */
  private final Map<Integer, Setting<?>> givenKinds = new HashMap<>();

  TableFit(Source source, Monitor monitor) {
    this.table = source.table();
    this.rows = source.rows().length;
    this.monitor = monitor;
    for (Setting<?> kind : KINDS.keySet()) {
      for (int column : table.find(kind)) {
        Setting<?> other = givenKinds.put(column, kind);
        if (other != null && !other.equals(kind)) {
          throw new BadInputException(
              "Column %s is in both `%s` and `%s`; keep one."
                  .formatted(Columns.describe(table.layout().names(), column), other, kind));
        }
      }
    }
    tally(source);
  }

  private void tally(Source source) {
    List<List<String>> spellings =
        IntStream.range(0, table.width()).mapToObj(table::spellings).toList();
    int[][] counts = spellings.stream().map(own -> new int[own.size()]).toArray(int[][]::new);
    double[][] weights =
        spellings.stream().map(own -> new double[own.size()]).toArray(double[][]::new);
    // Weights that are shares count as the rows that they are spread over.
    double factor =
        Math.max(
            1,
            rows / Arrays.stream(source.rows()).mapToDouble(source::weight).reduce(0, Double::sum));
    table.forEach(
        source.rows(),
        (row, cells) -> {
          for (int column = 0; column < cells.length; column++) {
            if (!Float.isNaN(cells[column])) {
              counts[column][(int) cells[column]]++;
              weights[column][(int) cells[column]] += factor * source.weight(row);
            }
          }
        });
    Settings settings = table.input().settings().overriddenBy(table.layout().decided());
    List<String> names = table.columns().modelledNames();
    for (int column = 0; column < counts.length; column++) {
      Map<String, Double> own = new LinkedHashMap<>();
      for (int code = 0; code < counts[column].length; code++) {
        if (counts[column][code] > 0) {
          own.put(spellings.get(column).get(code), weights[column][code]);
        }
      }
      columns.add(
          new ColumnFit(
              table.input().file() + ", column " + table.describe(column),
              names.get(column),
              own,
              Arrays.stream(counts[column]).filter(count -> count == 1).count(),
              Arrays.stream(counts[column]).asLongStream().sum(),
              settings,
              monitor));
    }
  }

  /**
   * Warns of the columns that can teach nothing, and returns their new roles by their places in the
   * file.
   */
  Map<Integer, Character> setAside() {
    Map<Integer, Character> roles = new HashMap<>();
    for (int column = 0; column < columns.size(); column++) {
      int place = table.columns().modelled()[column];
      ColumnFit fit = columns.get(column);
      fit.unfit(givenKinds.containsKey(place))
          .ifPresent(
              reason -> {
                roles.put(place, reason == ColumnFit.Unfit.IDS ? Columns.ID : Columns.UNUSED);
                monitor.warning(
                    "unmodelled-column",
                    fit.place()
                        + switch (reason) {
                          case EMPTY ->
                              " is missing in every row, and is not modelled; `data.drop` confirms"
                                  + " that.";
                          case IDS ->
                              " looks like ids, and is not modelled; `data.id` confirms that, and"
                                  + " `data.numbers` or `data.categories` models it.";
                          case FREE_TEXT ->
                              " looks like free text, as most of its cells come only once, and is"
                                  + " not modelled; `data.drop` confirms that, and"
                                  + " `data.categories` with `data.pool` models its common cells.";
                        });
              });
    }
    if (roles.size() == columns.size()) {
      throw new BadInputException(
          "No column of %s is left to model; say what they hold with `data.categories` or `data.numbers`."
              .formatted(table.input().file()));
    }
    return roles;
  }

  List<TableColumn> fit() {
    List<TableColumn> fitted = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      Setting<?> given = givenKinds.get(table.columns().modelled()[column]);
      fitted.add(
          given == null
              ? columns.get(column).found()
              : Objects.requireNonNull(KINDS.get(given)).apply(columns.get(column)));
      if (fitted.get(column).number() != null) {
        requireSettledMark(columns.get(column));
      }
    }
    list(fitted);
    return fitted;
  }

  private void requireSettledMark(ColumnFit column) {
    Optional<String> open =
        column.rows().keySet().stream()
            .filter(
                cell ->
                    Cells.isNumber(cell) && !table.isNumber(cell) && cell.matches(".*[.,]\\d{3}"))
            .findFirst();
    if (open.isPresent() && !column.showsItsMark()) {
      throw new BadInputException(
          "%s: %s may have a decimal mark or a thousands mark; add `data.decimal=point` or `data.decimal=comma`."
              .formatted(column.place(), Words.quote(open.get())));
    }
  }

  private void list(List<TableColumn> fitted) {
    Map<String, String> headings =
        ImmutableMap.of(
            TableColumn.NUMBER,
            "Numbers (`data.numbers`)",
            TableColumn.DATE,
            "Dates (`data.dates`)",
            TableColumn.CATEGORY,
            "Categories (`data.categories`)",
            TableColumn.YES_NO,
            "Yes or no");
    headings.forEach(
        (kind, heading) -> {
          List<String> own =
              IntStream.range(0, fitted.size())
                  .filter(column -> fitted.get(column).kind().equals(kind))
                  .mapToObj(column -> inBrief(column, fitted.get(column)))
                  .toList();
          if (!own.isEmpty()) {
            monitor.note("%s: %s.".formatted(heading, Words.some(own, MOST_LISTED)));
          }
        });
  }

  private String inBrief(int column, TableColumn fitted) {
    List<String> facts = new ArrayList<>();
    if (fitted.date() != null) {
      facts.add(fitted.date().inWords());
    }
    if (!fitted.kind().equals(TableColumn.YES_NO)) {
      facts.add(Words.count(fitted.binned() + fitted.words().size(), "state"));
    }
    if (fitted.pooled()) {
      facts.add("rare ones pooled");
    }
    long gaps = rows - columns.get(column).known();
    if (gaps > 0) {
      facts.add(Words.count(gaps, "gap"));
    }
    String name =
        table.columns().areNamed()
            ? columns.get(column).name()
            : "column " + table.describe(column);
    return facts.isEmpty() ? name : name + " (" + String.join(", ", facts) + ")";
  }
}
