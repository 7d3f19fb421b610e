package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Recognises a list of user, item, rating and perhaps time, which is no table of samples. */
final class Ratings {
  private static final Pattern USER = Pattern.compile("(?i)(user|customer|member|u)[ _.-]?(id)?");
  private static final Pattern ITEM =
      Pattern.compile("(?i)(item|movie|product|book|song|game|joke|i)[ _.-]?(id)?");
  private static final int LEAST_ROWS = 20;
  private static final int ROWS_SAMPLED = 100_000;
  private static final int HIGHEST_RATING = 10;

  /** Unix time passed this in 1985. */
  private static final double EARLIEST_TIME = 5e8;

  private Ratings() {}

  /** Refuses such a list where names or times make that certain, and else warns of it. */
  static void check(Table table, ColumnStats stats, Monitor monitor) {
    Settings settings = table.input().settings();
    if (table.width() < 3
        || table.width() > 4
        || settings.has(DataKeys.COLUMNS)
        || Hints.asFirstRelease(settings)) {
      return;
    }
    List<String> names = table.columns().modelledNames();
    boolean named = USER.matcher(names.get(0)).matches() && ITEM.matcher(names.get(1)).matches();
    boolean timed = table.width() == 4 && stats.min(3) > EARLIEST_TIME;
    boolean shaped =
        !table.columns().areNamed() && (timed || table.width() == 3) && hasTheShape(table, stats);
    if (!named && !shaped) {
      return;
    }
    String message =
        "%s looks like a list of user, item and rating, but a model needs a row for each user and a column for each item; pivot it, as pandas' crosstab(users, items).clip(upper=1) does, or model it as it is with `data.columns=%s`."
            .formatted(
                table.input().file(),
                Arrays.stream(table.columns().modelled())
                    .mapToObj(column -> String.valueOf(column + 1))
                    .collect(Collectors.joining(",")));
    if (named || timed) {
      throw new BadInputException(message);
    }
    monitor.warning("ratings", message);
  }

  /** Two columns of ids that come again, but hardly ever as the same pair, and a small score. */
  private static boolean hasTheShape(Table table, ColumnStats stats) {
    if (table.rows() < LEAST_ROWS
        || !stats.isWhole(0)
        || !stats.isWhole(1)
        || stats.min(0) < 0
        || stats.min(1) < 0
        || Math.max(stats.max(2), -stats.min(2)) > HIGHEST_RATING) {
      return false;
    }
    Set<Float> users = new HashSet<>();
    Set<Float> items = new HashSet<>();
    Set<List<Float>> pairs = new HashSet<>();
    int rows = Math.min(table.rows(), ROWS_SAMPLED);
    table.forEach(
        IntStream.range(0, rows).toArray(),
        (row, cells) -> {
          users.add(cells[0]);
          items.add(cells[1]);
          pairs.add(List.of(cells[0], cells[1]));
        });
    // A file that is sorted by one of the two may not repeat the other in its first rows.
    return pairs.size() >= 0.99 * rows
        && Math.min(users.size(), items.size()) <= 0.8 * rows
        && (table.width() == 4 || Math.max(users.size(), items.size()) <= 0.8 * rows);
  }
}
