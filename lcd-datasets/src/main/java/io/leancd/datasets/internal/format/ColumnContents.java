package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.spi.Layout.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Judges from a table's first rows what each column holds. */
final class ColumnContents {
  /** So many different words are not categories. */
  private static final int SURELY_IDS = 30;

  /** Percentages and prices, which must be refused as text, not set aside as ids. */
  private static final Pattern DECORATED_NUMBER =
      Pattern.compile("[-+(\\p{Sc}'\\s]*\\d[\\d.,\\s']*[%\\p{Sc})]*");

  private ColumnContents() {}

  /**
   * An unnamed index is ids. So are leading words that all differ, and constant ones are labels.
   */
  static List<Content> of(List<String> names, List<Stripe> columns, boolean categorical) {
    List<Content> contents = new ArrayList<>();
    columns.forEach(column -> contents.add(column.isText() ? Content.TEXT : Content.NUMBERS));
    boolean wordsAreAside = contents.contains(Content.NUMBERS) && !categorical;
    for (int at = 0; at < columns.size() - 1; at++) {
      Stripe column = columns.get(at);
      boolean index = !names.isEmpty() && Cells.namesAnIndex(names.get(at), at);
      boolean words =
          contents.get(at) == Content.TEXT
              && !column.cells().stream().allMatch(DECORATED_NUMBER.asMatchPredicate());
      if (index
          || (words
              && column.allDiffer()
              && (wordsAreAside || column.cells().size() >= SURELY_IDS))) {
        contents.set(at, Content.IDS);
      } else if (words && wordsAreAside && column.isConstant()) {
        contents.set(at, Content.LABELS);
      } else {
        break;
      }
    }
    return contents;
  }
}
