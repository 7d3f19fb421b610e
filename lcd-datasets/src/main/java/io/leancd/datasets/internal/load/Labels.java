package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.format.Plink;
import io.leancd.datasets.spi.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * A table's cells of the target.
 *
 * @param column their place in the file; −1 if they come from elsewhere
 */
record Labels(int column, String name, List<String> cells) {
  private static final String NAME = "label";

  /** Whether the target is named as our outputs name labels that have no name of their own. */
  static boolean areCalledLabel(Input input, Layout layout) {
    return input.settings().find(DataKeys.TARGET).filter(NAME::equals).isPresent()
        && !layout.names().contains(NAME);
  }

  /** Those that the settings name, or else those of a model's target if the file has them. */
  static Optional<Labels> of(
      Table table, Optional<List<String>> elsewhere, Optional<Recipe> trained) {
    Optional<Target> target = trained.map(Recipe::target);
    Optional<Labels> ofFile = elsewhere.map(cells -> new Labels(-1, NAME, cells));
    if (table.input().settings().has(DataKeys.TARGET)) {
      if (trained.isPresent() && target.isEmpty()) {
        throw new BadInputException(
            "The model has no target; leave out `data.target`, or train a new model with it.");
      }
      return Optional.of(given(table, ofFile));
    }
    if (target.isEmpty()) {
      return Optional.empty();
    }
    int place =
        target.get().column() < 0
            ? -1
            : ColumnMatch.place(
                trained.orElseThrow().columns(), target.get().column(), table.columns());
    return first(table, column -> column == place)
        .or(() -> ofFile)
        .or(() -> named(table, target.get().name()));
  }

  private static Labels given(Table table, Optional<Labels> ofFile) {
    if (areCalledLabel(table.input(), table.layout())) {
      return ofFile
          .or(() -> named(table, NAME))
          .orElseThrow(
              () ->
                  new BadInputException(
                      "%s has no labels; give `data.target` a column's name or position, or add `data.label-file`."
                          .formatted(table.input().file())));
    }
    int[] columns = table.find(DataKeys.TARGET);
    if (columns.length > 1) {
      throw new BadInputException("`data.target` names several columns; give one.");
    }
    return first(table, column -> column == columns[0])
        .orElseThrow(
            () ->
                new BadInputException(
                    "The model takes the column of `data.target` as an input; name another."));
  }

  private static Optional<Labels> named(Table table, String name) {
    return first(table, column -> table.columns().writtenNames().get(column).equals(name));
  }

  private static Optional<Labels> first(Table table, IntPredicate wanted) {
    return Arrays.stream(table.columns().withRole(Columns.LABEL))
        .filter(wanted)
        .mapToObj(
            column ->
                new Labels(
                    column,
                    table.columns().writtenNames().get(column),
                    Plink.withGaps(table.layout().names(), column, table.texts(column))))
        .findFirst();
  }
}
