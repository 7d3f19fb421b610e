package io.leancd.datasets.internal.load;

import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The sites of an alignment, and variants, keep their numbers when only some are modelled. */
public final class SiteNumbers {
  private SiteNumbers() {}

  /** The names that a model stores. A choice of an alignment's sites shows in them. */
  static List<String> names(Table table) {
    if (!table.input().settings().has(DataKeys.SITES) || !table.columns().names().isEmpty()) {
      return table.columns().names();
    }
    List<String> names = new ArrayList<>(Collections.nCopies(table.layout().columns(), ""));
    int[] columns = columnsOfSites(table.layout());
    for (int site = 0; site < columns.length; site++) {
      names.set(columns[site], "site" + (site + 1));
    }
    return names;
  }

  /** The file's column of each site. */
  static int[] columnsOfSites(Layout layout) {
    return IntStream.range(0, layout.columns())
        .filter(
            column ->
                layout.content(column) != Content.IDS && layout.content(column) != Content.LABELS)
        .toArray();
  }

  /** Each modelled column's number from 1. Other data count only the modelled ones. */
  public static List<Integer> of(Recipe recipe) {

    if (!recipe.hasSequences() && !recipe.hasVariants()) {
      return IntStream.rangeClosed(1, recipe.width()).boxed().toList();
    }
    // Outside a text table, a first column that was dropped is the name.
    boolean nameDropped =
        recipe.roles().charAt(0) == Columns.UNUSED
            && !Settings.of(recipe.dialect()).has(DataKeys.SEPARATOR)
            && recipe.roles().indexOf(Columns.ID) < 0;
    List<Integer> numbers = new ArrayList<>();
    int number = 0;
    for (int column = nameDropped ? 1 : 0; column < recipe.roles().length(); column++) {
      char role = recipe.roles().charAt(column);
      number += role == Columns.DATA || role == Columns.UNUSED ? 1 : 0;
      if (role == Columns.DATA) {
        numbers.add(number);
      }
    }
    return numbers;
  }
}
