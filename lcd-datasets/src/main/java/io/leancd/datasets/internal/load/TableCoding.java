package io.leancd.datasets.internal.load;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.table.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A table model's columns as one file spells them.
 *
 * @param states for each column, the state of each of the file's spellings
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record TableCoding(List<TableColumn> columns, int[][] states) {
  /** Warns of cells that the model has no good state for. */
  static TableCoding of(Table table, Recipe recipe, Monitor monitor) {
    Settings file = table.layout().decided();
    // A file with semicolons may not have shown its mark yet.
    Optional<Boolean> comma =
        file.find(DataKeys.DECIMAL)
            .filter(mark -> !mark.equals(recipe.dialect().get(DataKeys.DECIMAL.key())))
            .filter(
                mark ->
                    mark.equals("comma")
                        || table.input().settings().has(DataKeys.DECIMAL)
                        || !file.find(DataKeys.SEPARATOR).equals(Optional.of(";")))
            .or(() -> file.has(DataKeys.DECIMAL) ? Optional.empty() : Optional.of("point"))
            .map("comma"::equals);
    boolean later = table.input().settings().get(Hints.FOR_MODEL);
    List<TableColumn> columns = new ArrayList<>();
    int[][] states = new int[table.width()][];
    List<String> unseen = new ArrayList<>();
    List<String> farOut = new ArrayList<>();
    for (TableColumn trained : Objects.requireNonNull(recipe.table())) {
      int at = columns.size();
      List<String> cells = table.spellings(at);
      TableColumn own =
          later
              ? trained.asSpelledIn(
                  cells, comma, table.input().settings().find(DataKeys.DATE_FORMAT))
              : trained;
      columns.add(own);
      states[at] =
          cells.stream()
              .mapToInt(own.reader())
              .map(state -> state < 0 ? CategoricalCoding.MISSING : state)
              .toArray();
      if (later) {
        ToDoubleFunction<String> values = own.values();
        IntStream.range(0, cells.size())
            .filter(code -> states[at][code] < 0)
            .forEach(code -> unseen.add(CategoryAdvice.inColumn(cells.get(code), table, at)));
        cells.stream()
            .filter(cell -> own.isFarOut(values.applyAsDouble(cell)))
            .forEach(cell -> farOut.add(CategoryAdvice.inColumn(cell, table, at)));
        if (own.date() != null && !own.date().equals(trained.date())) {
          monitor.note(
              "%s: the dates of column %s are read as %s."
                  .formatted(table.input().file(), table.describe(at), own.date().inWords()));
        }
      }
    }
    CategoryAdvice.onUnseen(table, unseen, monitor);
    if (!farOut.isEmpty()) {
      monitor.warning(
          "out-of-range",
          "%s: %s lie far outside the training rows' range, and count as its nearest end; if they are in other units, convert them."
              .formatted(table.input().file(), Words.some(farOut)));
    }
    return new TableCoding(columns, states);
  }
}
