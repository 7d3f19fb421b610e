package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.SumKernels.LEAD;

import java.util.Arrays;

/**
 * For each of several sums, where the rows to add and those to subtract start in a tile. It is the
 * scratch space of {@link PackedMatrix#addRows}, for one thread, and rarely allocates.
 */
public final class RowLists {
  char[] starts = new char[4 * Long.SIZE];

  /** List n adds the rows from {@code marks[2n]} and subtracts those from {@code marks[2n + 1]}. */
  final int[] marks;

  private int rows;

  public RowLists(int capacity) {
    marks = new int[2 * capacity + 1];
  }

  /**
   * Lists the rows from {@code first}, a multiple of 64, of a block of {@code height}.
   *
   * @return how many there are in all lists
   */
  int fill(int lists, long[][] added, long[][] subtracted, int first, int height, int stride) {
    rows = 0;
    for (int n = 0; n < 2 * lists; n++) {
      long[] bits = (n % 2 == 0 ? added : subtracted)[n / 2];
      marks[n + 1] = list(bits, first / Long.SIZE, height, stride, marks[n]);
    }
    return rows;
  }

  private int list(long[] bits, int firstWord, int height, int stride, int from) {
    int needed = from + height + Long.SIZE;
    if (needed > starts.length) {
      starts = Arrays.copyOf(starts, needed + needed / 2);
    }
    char[] into = starts;
    int end = from;
    for (int row = 0; row < height; row += Long.SIZE) {
      long word = bits[firstWord + row / Long.SIZE];
      int base = LEAD + row * stride;
      // Eight at a time, past the end if need be: a branch for each bit is often mispredicted.
      int at = end;
      end += Long.bitCount(word);
      while (word != 0) {
        for (int i = 0; i < 8; i++) {
          into[at + i] = (char) (base + Long.numberOfTrailingZeros(word) * stride);
          word &= word - 1;
        }
        at += 8;
      }
    }
    rows += end - from;
    // The row of zeros that ends a tile makes the count even.
    into[end] = (char) (LEAD + height * stride);
    return end + (end & 1);
  }
}
