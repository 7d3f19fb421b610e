package io.leancd.datasets.internal.load;

import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Warnings about categories that are probably not as the user meant. */
final class CategoryAdvice {
  private static final int LEAST_ROWS = 10;

  private CategoryAdvice() {}

  /** Cells that are not spelled as any state is, and are taken for something else. */
  static void onStrangers(
      Table table, CategoricalCoding coding, boolean missingAllowed, Monitor monitor) {
    Set<String> letters = new TreeSet<>();
    List<String> merged = new ArrayList<>();
    for (int column = 0; column < table.width(); column++) {
      for (String cell : table.spellings(column)) {
        int state = coding.stateOrEqual(column, cell, table.plain(cell));
        if (state < 0 && coding.tolerates(cell)) {
          letters.add(cell);
        } else if (state >= 0 && coding.state(column, cell) < 0) {
          merged.add(
              "%s as %s in column %s"
                  .formatted(
                      Words.quote(cell),
                      Words.quote(coding.alphabet(column).get(state)),
                      table.describe(column)));
        }
      }
    }
    if (!letters.isEmpty()) {
      monitor.warning(
          "foreign-letters",
          "%s: the letters %s are not in the %s alphabet, and count as %s."
              .formatted(
                  table.input().file(),
                  Words.some(List.copyOf(letters)),
                  coding.kind().equals(CategoricalCoding.LETTERS) ? "given" : coding.kind(),
                  missingAllowed ? "missing" : "gaps"));
    }
    if (!merged.isEmpty()) {
      monitor.warning(
          "numbers-as-states",
          "%s: numbers are taken as the states of equal value: %s. If they are other codes, remove their rows, or train on rows that have them."
              .formatted(table.input().file(), Words.some(merged)));
    }
  }

  /** States that differ only as slips of typing do, or as two spellings of one number. */
  static void onLookalikes(Table table, CategoricalCoding coding, Monitor monitor) {
    List<String> twins = new ArrayList<>();
    for (int column = 0; column < coding.alphabets().size(); column++) {
      Map<String, String> seen = new HashMap<>();
      for (String state : coding.alphabet(column)) {
        String twin = seen.putIfAbsent(gist(state, table), state);
        if (twin != null) {
          twins.add(
              "column %s: %s and %s"
                  .formatted(table.describe(column), Words.quote(twin), Words.quote(state)));
          break;
        }
      }
    }
    if (!twins.isEmpty()) {
      monitor.warning(
          "state-spellings",
          "%s, %s are different states; if they are one, spell them alike."
              .formatted(table.input().file(), Words.some(twins)));
    }
  }

  /** Single letters are left alone, as are genotypes such as Aa. */
  private static String gist(String state, Table table) {
    BigDecimal number = Cells.exactly(state.contains(",") ? table.plain(state) : state);
    if (number != null) {
      return number.stripTrailingZeros().toString();
    }
    String plain =
        Normalizer.normalize(state, Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT)
            .replaceAll("\\s|[.,;]$", "");
    return plain.length() > 2 ? plain : state;
  }

  /** A column in which no cell comes twice teaches nothing. */
  static void onIds(Table table, Monitor monitor) {
    if (table.rows() < LEAST_ROWS
        || Table.hasSequences(table.layout())
        || table.input().settings().has(DataKeys.COLUMNS)) {
      return;
    }
    List<String> columns =
        IntStream.range(0, table.width())
            .filter(column -> table.spellings(column).size() == table.rows())
            .mapToObj(table::describe)
            .toList();
    if (!columns.isEmpty()) {
      monitor.warning(
          "id-column",
          "%s: all cells differ in column %s, which will be modelled; if they are ids or measurements, set them aside with `data.id` or `data.drop`."
              .formatted(table.input().file(), Words.some(columns)));
    }
  }
}
