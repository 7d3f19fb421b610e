package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import io.leancd.core.internal.random.Address;
import java.util.Arrays;

/**
 * A weighted row counts as its copies would: it comes up in an epoch that many times. Weighing the
 * rows of a batch would not do, since a heavy row cannot count in the batches that it is not in.
 */
public final class Copies {
  /** Survey weights sum to a population, and an epoch of that length would never end. */
  private static final int MOST_ROWS_FROM_WEIGHTS = 100_000;

  private Copies() {}

  /** The rows of an epoch: the sum of the weights, but at least one for each row, within limits. */
  public static int inAnEpoch(DataSet data) {
    return (int) Math.max(data.rows(), Math.min(MOST_ROWS_FROM_WEIGHTS, Math.round(total(data))));
  }

  /** An epoch's rows in a random order. */
  public static int[] shuffled(Feed feed, long key) {
    int[] rows = inOrder(feed, Address.with(key, -1));
    return Arrays.stream(Address.permutation(key, rows.length)).map(draw -> rows[draw]).toArray();
  }

  /**
   * An epoch's rows. One is drawn from each equal slice of the total weight, so whole weights give
   * exactly their copies, and other weights do on average.
   */
  public static int[] inOrder(Feed feed, long key) {
    DataSet data = feed.data();
    int[] rows = new int[feed.epochRows()];
    double slice = total(data) / rows.length;

    int row = 0;
    double end = data.weight(0);
    for (int draw = 0; draw < rows.length; draw++) {
      // So few bits that the sum is exact, and never on a slice's edge.
      double place = draw + ((Address.with(key, draw) >>> 44) + 0.5) * 0x1p-20;
      while (place * slice > end && row < data.rows() - 1) {
        end += data.weight(++row);
      }
      rows[draw] = row;
    }
    return rows;
  }

  private static double total(DataSet data) {
    double total = 0;
    for (int row = 0; row < data.rows(); row++) {
      total += data.weight(row);
    }
    return total;
  }
}
