package io.leancd.datasets.internal.table;

import com.google.common.collect.Maps;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Alphabets;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what kind of column some cells make, and its states.
 *
 * @param place the file and the column, for messages
 * @param rows how many rows, by their weights, have each spelling
 * @param once the spellings that only one row has
 * @param known the rows that have a cell
 */
public record ColumnFit(
    String place,
    String name,
    Map<String, Double> rows,
    long once,
    long known,
    Settings settings,
    Monitor monitor) {
  private static final int FEWEST_TO_JUDGE = 10;
  private static final Pattern LONG_NUMBER = Pattern.compile("-?\\d{16,}");
  private static final Pattern NAME_OF_IDS =
      Pattern.compile("(?i:(.*[ _.-])?(id|key|index|uuid))|.*[a-z]I[dD]");
  private static final Set<Set<String>> ANSWERS =
      Stream.of("yes no", "y n", "true false", "t f", "1 0", "ja nein", "oui non", "sí no", "si no")
          .map(pair -> Set.of(pair.split(" ")))
          .collect(Collectors.toSet());

  /** Why a column cannot teach anything. */
  public enum Unfit {
    EMPTY,
    IDS,
    FREE_TEXT
  }

  /** Says so of a column that the user has not given a kind. */
  public Optional<Unfit> unfit(boolean kindIsGiven) {
    if (known == 0) {
      return Optional.of(Unfit.EMPTY);
    }
    if (kindIsGiven
        || rows.size() < FEWEST_TO_JUDGE
        || 2 * once <= known
        || !dateStyles().isEmpty()) {
      return Optional.empty();
    }
    if (areNumbers()) {
      return Optional.of(Unfit.IDS).filter(ids -> once == known && areSerialNumbers());
    }
    return Optional.of(
        once == known && rows.keySet().stream().noneMatch(cell -> cell.contains(" "))
            ? Unfit.IDS
            : Unfit.FREE_TEXT);
  }

  private boolean areSerialNumbers() {
    if (!rows.keySet().stream().allMatch(cell -> cell.matches("\\d+"))) {
      return false;
    }
    DoubleSummaryStatistics values =
        rows.keySet().stream().mapToDouble(Double::parseDouble).summaryStatistics();
    return NAME_OF_IDS.matcher(name).matches() || values.getMax() - values.getMin() < 1.1 * known;
  }

  private NumberStyle numberStyle() {
    return NumberStyle.of(
        rows.keySet(), settings.find(DataKeys.DECIMAL).filter("comma"::equals).isPresent());
  }

  /** Whether its cells show which decimal mark they have. */
  public boolean showsItsMark() {
    return NumberStyle.markShownBy(rows.keySet()).isPresent();
  }

  private boolean areNumbers() {
    return rows.keySet().stream().noneMatch(Spellings::isCode)
        && !hasCodesTooLong()
        && 3
                * rows.keySet().stream()
                    .mapToDouble(numberStyle().reader())
                    .filter(Double::isFinite)
                    .count()
            > 2L * rows.size();
  }

  /** Whether whole numbers that differ would be one double. */
  private boolean hasCodesTooLong() {
    List<String> longOnes = rows.keySet().stream().filter(LONG_NUMBER.asMatchPredicate()).toList();
    return longOnes.stream().map(Double::valueOf).distinct().count() < longOnes.size();
  }

  private List<DateStyle> dateStyles() {
    List<DateStyle> given =
        settings.has(DataKeys.DATE_FORMAT)
            ? DateStyle.of(rows.keySet(), settings.find(DataKeys.DATE_FORMAT))
            : List.of();
    return given.isEmpty() ? DateStyle.of(rows.keySet(), Optional.empty()) : given;
  }

  /** The column as its cells suggest. */
  public TableColumn found() {
    Set<String> gists =
        rows.keySet().stream()
            .limit(FEWEST_TO_JUDGE)
            .map(cell -> Spellings.gist(cell).toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    if (rows.size() < FEWEST_TO_JUDGE && ANSWERS.contains(gists)) {
      return categories(TableColumn.YES_NO, merged(rows));
    }
    List<DateStyle> styles = dateStyles();
    return !styles.isEmpty()
        ? asDates(styles)
        : areNumbers() ? asNumbers() : categories(TableColumn.CATEGORY, merged(rows));
  }

  /** Every spelling is a category of its own. */
  public TableColumn asCategories() {
    return categories(TableColumn.CATEGORY, rows);
  }

  public TableColumn asNumbers() {
    NumberStyle style = numberStyle();
    return binned(TableColumn.NUMBER, style, style, null);
  }

  public TableColumn asDates() {
    return asDates(dateStyles());
  }

  private TableColumn asDates(List<DateStyle> styles) {
    if (styles.isEmpty()) {
      throw new BadInputException(
          "%s has no dates in a known format (%s); give it as in `data.date-format=d/M/yyyy`."
              .formatted(place, Words.some(List.copyOf(rows.keySet()))));
    }
    if (styles.size() > 1) {
      throw new BadInputException(
          "%s has dates such as %s, which could have the day or the month first; add `data.date-format=%s` or `data.date-format=%s`."
              .formatted(
                  place,
                  Words.quote(rows.keySet().iterator().next()),
                  styles.get(0).inWords(),
                  styles.get(1).inWords()));
    }
    return binned(TableColumn.DATE, styles.get(0), null, styles.get(0));
  }

  private TableColumn binned(
      String kind, Style style, @Nullable NumberStyle number, @Nullable DateStyle date) {
    ToDoubleFunction<String> reader = style.reader();
    NavigableMap<Double, Double> values = new TreeMap<>();
    Map<String, Double> others = new LinkedHashMap<>();
    rows.forEach(
        (cell, count) -> {
          double value = reader.applyAsDouble(cell);
          if (Double.isNaN(value)) {
            others.put(cell, count);
          } else {
            values.merge(value, count, Double::sum);
          }
        });
    if (values.isEmpty()) {
      throw new BadInputException(
          "%s has no numbers (%s); leave it out of `data.numbers`."
              .formatted(place, Words.some(List.copyOf(others.keySet()))));
    }
    TableColumn words = categories(kind, merged(others));
    if (!others.isEmpty()) {
      monitor.warning(
          "words-among-values",
          "%s holds %ss, but also %s, which become states of their own; if they are slips or mean a gap, mend them or write ?."
              .formatted(
                  place, kind, Words.some(others.keySet().stream().map(Words::quote).toList())));
    }
    return new TableColumn(
        kind,
        words.words(),
        words.pooled(),
        BinFit.of(values, style.decimals(), settings.find(DataKeys.BINS)),
        number,
        date);
  }

  private Map<String, Double> merged(Map<String, Double> counts) {
    List<String> merges = new ArrayList<>();
    Map<String, Double> merged = Spellings.merged(counts, merges::add);
    if (!merges.isEmpty()) {
      monitor.warning(
          "state-spellings",
          "%s: took %s; if they differ, list the column in `data.categories`."
              .formatted(place, Words.some(merges)));
    }
    return merged;
  }

  private TableColumn categories(String kind, Map<String, Double> counts) {
    int fewest = settings.find(DataKeys.POOL).orElse(0);
    List<String> words =
        new ArrayList<>(
            Maps.filterValues(counts, count -> count >= fewest).keySet().stream()
                .sorted(Spellings.ORDER)
                .toList());
    boolean pooled = words.size() < counts.size();
    if (pooled) {
      words.remove(TableColumn.OTHER);
      words.add(TableColumn.OTHER);
    }
    if (words.size() > Alphabets.MOST_STATES) {
      double needed =
          counts.values().stream()
              .sorted(Comparator.reverseOrder())
              .skip(Alphabets.MOST_STATES - 1)
              .findFirst()
              .orElseThrow();
      throw new BadInputException(
          "%s has %d categories, but a column takes at most %d; pool the rare ones with `data.pool=%d`, or leave it out with `data.drop`."
              .formatted(place, words.size(), Alphabets.MOST_STATES, (int) needed + 1));
    }
    return new TableColumn(kind, words, pooled, null, null, null);
  }
}
