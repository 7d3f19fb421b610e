package io.leancd.datasets.internal.load;

import io.leancd.api.Monitor;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.table.Spellings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
      Table table, CategoricalCoding coding, boolean toBeFilled, Monitor monitor) {
    Set<String> letters = new TreeSet<>();
    List<String> merged = new ArrayList<>();
    List<String> unseen = new ArrayList<>();
    for (int column = 0; column < table.width(); column++) {
      for (String cell : table.spellings(column)) {
        int state = coding.stateOrEqual(column, cell, table.plain(cell));
        if (state < 0 && coding.tolerates(cell)) {
          letters.add(cell);
        } else if (state < 0) {
          unseen.add(inColumn(cell, table, column));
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
    if (table.input().settings().get(Hints.FOR_MODEL)) {
      onUnseen(table, unseen, monitor);
    }
    if (!letters.isEmpty()) {
      monitor.warning(
          "foreign-letters",
          "%s: the letters %s are not in the %s alphabet, and count as %s."
              .formatted(
                  table.input().file(),
                  Words.some(List.copyOf(letters)),
                  coding.kind().equals(CategoricalCoding.LETTERS) ? "given" : coding.kind(),
                  toBeFilled ? "missing" : "gaps"));
    }
    if (!merged.isEmpty()) {
      monitor.warning(
          "numbers-as-states",
          "%s: numbers are taken as the states of equal value: %s. If they are other codes, remove their rows, or train on rows that have them."
              .formatted(table.input().file(), Words.some(merged)));
    }
  }

  static String inColumn(String cell, Table table, int column) {
    return Words.quote(cell) + " in column " + table.describe(column);
  }

  static void onUnseen(Table table, List<String> cells, Monitor monitor) {
    if (!cells.isEmpty()) {
      monitor.warning(
          "unseen-category",
          "%s: the model never saw %s; such cells count as gaps. If they are slips, mend them."
              .formatted(table.input().file(), Words.some(cells)));
    }
  }

  /** States that differ only as slips of typing do, or as two spellings of one number. */
  static void onLookalikes(Table table, CategoricalCoding coding, Monitor monitor) {
    List<String> twins = new ArrayList<>();
    for (int column = 0; column < coding.alphabets().size(); column++) {
      Map<String, String> seen = new HashMap<>();
      for (String state : coding.alphabet(column)) {
        String twin =
            seen.putIfAbsent(
                Spellings.gist(state.contains(",") ? table.plain(state) : state), state);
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
