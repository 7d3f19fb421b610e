package io.leancd.datasets.internal.load;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which of a table's rows are used, in which order, and which are held out. */
final class RowChoice {
  private static final int COPIES_BY_NATURE = 10;

  /** Rows of the table. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Split(int[] training, int[] validation) {}

  private final Table table;
  private final Settings settings;
  private final Monitor monitor;
  private int @Nullable [] firstCopies;

  RowChoice(Table table, Monitor monitor) {
    this.table = table;
    this.settings = table.input().settings();
    this.monitor = monitor;
  }

  /** Reading can stop after the first rows unless something has to see them all. */
  static int rowsToRead(Settings settings, Layout layout) {
    boolean all =
        needsAllRows(settings) || (settings.has(DataKeys.LABEL_FILE) && layout.rows() < 0);
    return all ? Integer.MAX_VALUE : settings.find(DataKeys.ROWS).orElse(Integer.MAX_VALUE);
  }

  static boolean needsAllRows(Settings settings) {
    return settings.get(DataKeys.SHUFFLE)
        || settings.get(DataKeys.DISTINCT)
        || settings.has(DataKeys.WEIGHT_COLUMN)
        || settings.has(DataKeys.WEIGHT_FILE);
  }

  /** Drops rows of weight zero, then copies; shuffles; and takes the first. */
  int[] choose(double @Nullable [] weights, IntFunction<String> target) {
    int[] rows =
        IntStream.range(0, table.rows())
            .filter(row -> weights == null || weights[row] > 0)
            .toArray();
    noteDropped(table.rows() - rows.length, "of weight zero");
    if (settings.get(DataKeys.DISTINCT)) {
      int before = rows.length;
      int[] copies = firstCopies();
      Set<Map.Entry<Integer, String>> seen = new HashSet<>();
      rows =
          Arrays.stream(rows)
              .filter(row -> seen.add(Map.entry(copies[row], target.apply(row))))
              .toArray();
      noteDropped(before - rows.length, "equal to an earlier one");
      if (weights != null && rows.length < before) {
        monitor.warning(
            "distinct-weights",
            "%s: `data.distinct` keeps the first of equal rows with its own weight, and loses the others'; leave it out to count them all."
                .formatted(table.input().file()));
      }
    }
    if (settings.get(DataKeys.SHUFFLE)) {
      Draws.shuffle(rows, Draws.stream(settings.get(DataKeys.SEED), Draws.SHUFFLE));
    }
    int wanted = settings.find(DataKeys.ROWS).orElse(rows.length);
    if (wanted > rows.length) {
      monitor.warning(
          "fewer-rows",
          "%s has only %s, not the %d of `data.rows`."
              .formatted(table.input().file(), Words.count(rows.length, "row"), wanted));
    }
    return Arrays.copyOf(rows, Math.min(wanted, rows.length));
  }

  private void noteDropped(int count, String why) {
    if (count > 0) {
      monitor.note(
          "%s: dropped %s %s.".formatted(table.input().file(), Words.count(count, "row"), why));
    }
  }

  /** For each row, the first that has the same 128-bit hash. */
  private int[] firstCopies() {
    if (firstCopies == null) {
      int[] copies = new int[table.rows()];
      Map<HashCode, Integer> firsts = new HashMap<>();
      ByteBuffer bytes =
          ByteBuffer.allocate(table.width() * Float.BYTES).order(ByteOrder.nativeOrder());
      table.forEach(
          IntStream.range(0, copies.length).toArray(),
          (row, cells) -> {
            bytes.asFloatBuffer().put(cells, 0, table.width());
            copies[row] =
                firsts.computeIfAbsent(
                    Hashing.murmur3_128().hashBytes(bytes.array()), unused -> row);
          });
      firstCopies = copies;
    }
    return firstCopies;
  }

  /** Holds rows out, keeping copies, near copies and the members of a group on one side. */
  Split split(int[] rows, IntToDoubleFunction weights) {
    boolean every = settings.has(DataKeys.VALIDATION_EVERY);
    if (!every && !settings.has(DataKeys.VALIDATION_FRACTION)) {
      if (settings.has(DataKeys.VALIDATION_IDENTITY)) {
        throw new BadInputException(
            "`data.validation-identity` says how to hold rows out, but not how many; add"
                + " `data.validation-fraction=0.1`, or leave it out.");
      }
      return new Split(rows, new int[0]);
    }
    int[] clusters = clusters(rows);
    double[] sizes = new double[table.rows()];
    Arrays.stream(rows).forEach(row -> sizes[clusters[row]] += weights.applyAsDouble(row));
    int[] order = Arrays.stream(rows).map(row -> clusters[row]).distinct().toArray();
    BitSet held =
        every
            ? everyNth(order)
            : atRandom(order, sizes, Arrays.stream(rows).mapToDouble(weights).summaryStatistics());
    Split split =
        new Split(
            Arrays.stream(rows).filter(row -> !held.get(clusters[row])).toArray(),
            Arrays.stream(rows).filter(row -> held.get(clusters[row])).toArray());
    if (settings.has(DataKeys.VALIDATION_IDENTITY)) {
      checkShare(split, weights);
    }
    if (split.training.length == 0 || split.validation.length == 0) {
      throw new BadInputException(
          "The %s of %s cannot be split so, as copies of a row and rows of a group stay together (%d such sets); hold out another share, or give `data.validation` a second file."
              .formatted(Words.count(rows.length, "row"), table.input().file(), order.length));
    }
    return split;
  }

  /** Chains of neighbours can join most rows into one set. */
  private void checkShare(Split split, IntToDoubleFunction weights) {
    double held = Arrays.stream(split.validation).mapToDouble(weights).sum();
    double share = held / (held + Arrays.stream(split.training).mapToDouble(weights).sum());
    double wanted =
        settings
            .find(DataKeys.VALIDATION_FRACTION)
            .orElseGet(() -> 1.0 / settings.get(DataKeys.VALIDATION_EVERY));
    String message =
        "%s: chains of neighbours join so many rows that %d%% are held out, in place of %d%%; raise `data.validation-identity`%s."
            .formatted(
                table.input().file(),
                Math.round(100 * share),
                Math.round(100 * wanted),
                settings.has(DataKeys.VALIDATION_EVERY)
                    ? ", or use `data.validation-fraction`"
                    : "");
    if (split.validation.length == 0 || split.training.length == 0) {
      throw new BadInputException(message);
    }
    if (share < wanted / 2 || share > 2 * wanted) {
      monitor.warning("uneven-split", message);
    }
  }

  private BitSet everyNth(int[] clusters) {
    int step = settings.get(DataKeys.VALIDATION_EVERY);
    BitSet held = new BitSet();
    for (long at = step - 1L; at < clusters.length; at += step) {
      held.set(clusters[(int) at]);
    }
    return held;
  }

  /** Takes clusters in random order, each if that brings the weight nearer the target. */
  private BitSet atRandom(int[] clusters, double[] sizes, DoubleSummaryStatistics weights) {
    Draws.shuffle(clusters, Draws.stream(settings.get(DataKeys.SEED), Draws.SPLIT));
    double lacking =
        Math.max(weights.getMin(), settings.get(DataKeys.VALIDATION_FRACTION) * weights.getSum());
    BitSet held = new BitSet();
    for (int cluster : clusters) {
      if (sizes[cluster] < 2 * lacking) {
        held.set(cluster);
        lacking -= sizes[cluster];
      }
    }
    return held;
  }

  /**
   * For each row, one row that stands for all that are linked to it as copies, neighbours or a
   * group.
   */
  private int[] clusters(int[] rows) {
    int[] parents =
        keepsCopiesTogether(rows)
            ? firstCopies().clone()
            : IntStream.range(0, table.rows()).toArray();
    for (int column : table.find(DataKeys.GROUP)) {
      List<String> groups = table.texts(column);
      Map<String, Integer> firsts = new HashMap<>();
      for (int row : rows) {
        join(parents, row, firsts.computeIfAbsent(groups.get(row), unused -> row));
      }
    }
    settings
        .find(DataKeys.VALIDATION_IDENTITY)
        .ifPresent(
            identity ->
                Neighbours.amongRows(
                    table, rows, identity, monitor, (row, other) -> join(parents, row, other)));
    return IntStream.range(0, parents.length).map(row -> root(parents, row)).toArray();
  }

  /**
   * A few copies are taken for accidents of the file, which would flatter a model that had seen
   * one. Many are the data's nature, and new rows will be copies as often.
   */
  private boolean keepsCopiesTogether(int[] rows) {
    String choice = settings.find(DataKeys.VALIDATION_COPIES).orElse("together");
    if (!choice.equals("auto")) {
      return choice.equals("together");
    }
    int[] counts = new int[table.rows()];
    Arrays.stream(rows).forEach(row -> counts[firstCopies()[row]]++);
    return Arrays.stream(counts).allMatch(count -> count < COPIES_BY_NATURE);
  }

  private static void join(int[] parents, int row, int other) {
    int root = root(parents, other);
    parents[root(parents, row)] = root;
  }

  private static int root(int[] parents, int row) {
    int at = row;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
