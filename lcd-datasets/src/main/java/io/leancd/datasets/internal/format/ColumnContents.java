package io.leancd.datasets.internal.format;

import io.leancd.api.Settings;
import io.leancd.datasets.internal.Alphabets;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.Layout.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
  static List<Content> of(List<String> names, List<Stripe> columns, Settings settings) {
    List<Content> contents = new ArrayList<>();
    columns.forEach(column -> contents.add(column.isText() ? Content.TEXT : Content.NUMBERS));
    boolean wordsAreAside = contents.contains(Content.NUMBERS) && !Hints.areCategories(settings);
    for (int at = 0; at < columns.size() - 1; at++) {
      Stripe column = columns.get(at);
      boolean index = !names.isEmpty() && Cells.namesAnIndex(names.get(at), at);
      // All of a table's rows decide what its columns are.
      boolean words =
          !Hints.isTable(settings)
              && contents.get(at) == Content.TEXT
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

  /**
   * The first rows may differ by the order of the file alone. Words that go on to come twice on
   * average are categories.
   */
  static void keepRepeatingWords(
      List<Content> contents, List<String> names, Records records, long firstLine, int margin)
      throws IOException {
    Map<Integer, Set<String>> seen = new TreeMap<>();
    for (int column = 0; contents.get(column) == Content.IDS; column++) {
      if (names.isEmpty() || !Cells.namesAnIndex(names.get(column), column)) {
        seen.put(column, new HashSet<>());
      }
    }
    for (int rows = 0; !seen.isEmpty() && records.next(); ) {
      if (records.line() < firstLine || records.size() < margin + contents.size()) {
        continue;
      }
      rows++;
      for (Iterator<Map.Entry<Integer, Set<String>>> open = seen.entrySet().iterator();
          open.hasNext(); ) {
        Map.Entry<Integer, Set<String>> column = open.next();
        column.getValue().add(records.text(margin + column.getKey()));
        boolean repeats = rows >= 2 * column.getValue().size();
        if (repeats) {
          contents.set(column.getKey(), Content.TEXT);
        }
        if (repeats || column.getValue().size() > Alphabets.MOST_STATES) {
          open.remove();
        }
      }
    }
  }
}
