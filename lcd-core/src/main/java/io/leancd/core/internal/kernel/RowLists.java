package io.leancd.core.internal.kernel;

import io.leancd.api.Bits;
import java.util.Arrays;

/**
 * For each of several sums, where the rows to add and those to subtract start in a tile. It is the
 * scratch space of {@link PackedMatrix#addRows}, for one thread, and rarely allocates.
 */
public final class RowLists {
  /** Up to so many ones in a word, on average, are listed faster one by one. */
  private static final int FEW_IN_A_WORD = 3;

  private static final Lister OF_FEW = new ScalarLister();
  private static final int INTS_IN_A_CACHE_LINE = 16;

  char[] starts = new char[4 * Long.SIZE];

  /** List n adds the rows from {@code marks[2n]} and subtracts those from {@code marks[2n + 1]}. */
  final int[] marks;

  /** Keeps the JIT from dropping the reads of {@link #fetch}. */
  int fetched;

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
      marks[n + 1] = list(bits, first / Long.SIZE, words, stride, marks[n]);
    }
    return marks[2 * lists];
  }

  private int list(long[] bits, int firstWord, int words, int stride, int at) {
    int ones = 0;
    for (int word = firstWord; word < firstWord + words; word++) {
      ones += Long.bitCount(bits[word]);
    }
    Lister lister = ones > FEW_IN_A_WORD * words ? Kernels.LISTER : OF_FEW;
    return ones == 0 ? at : lister.list(bits, firstWord, words, stride, starts, at);
  }

  /**
   * Brings a tile into the cache. Read in order it streams in, where listed rows would each be
   * waited for: on a wide layer that takes a quarter off the sums.
   */
  void fetch(int[] tile) {
    int sum = 0;
    for (int at = SumKernels.LEAD; at < tile.length; at += INTS_IN_A_CACHE_LINE) {
      sum += tile[at];
    }
    fetched = sum;
  }
}
