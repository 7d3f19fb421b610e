package io.leancd.core.internal.kernel;

import io.leancd.api.Bits;
import java.util.Arrays;

/**
 * For each of several sums, where the rows to add and those to subtract start in a tile. It is the
 * scratch space of {@link PackedMatrix#addRows}, for one thread, and rarely allocates.
 */
public final class RowLists {
  char[] starts = new char[4 * Long.SIZE];

  /** List n adds the rows from {@code marks[2n]} and subtracts those from {@code marks[2n + 1]}. */
  final int[] marks;

  public RowLists(int capacity) {
    marks = new int[2 * capacity + 1];
  }

  /**
   * Lists the rows from {@code first}, a multiple of 64, of a block of {@code height}.
   *
   * @return how many there are in all lists
   */
  int fill(int lists, long[][] added, long[][] subtracted, int first, int height, int stride) {
    int words = Bits.words(height);
    for (int n = 0; n < 2 * lists; n++) {
      int needed = marks[n] + height + Long.SIZE;
      if (needed > starts.length) {
        starts = Arrays.copyOf(starts, needed + needed / 2);
      }
      long[] bits = (n % 2 == 0 ? added : subtracted)[n / 2];
      marks[n + 1] = Kernels.SUMS.list(bits, first / Long.SIZE, words, stride, starts, marks[n]);
    }
    return marks[2 * lists];
  }
}
