package io.leancd.core.internal.kernel;

import java.util.Arrays;

/**
 * For each of several sums, the rows to add and those to subtract. Reused, so it rarely allocates.
 */
public final class RowLists {
  int[] rows = new int[4 * Long.SIZE];

  /** List n adds the rows from {@code marks[2n]} and subtracts those from {@code marks[2n + 1]}. */
  final int[] marks;

  int lists;

  public RowLists(int capacity) {
    marks = new int[2 * capacity + 1];
  }

  public void clear() {
    lists = 0;
  }

  /** Appends a list, from two bit sets. */
  public void append(long[] added, long[] subtracted) {
    int split = list(added, marks[2 * lists]);
    marks[2 * lists + 1] = split;
    marks[2 * lists + 2] = list(subtracted, split);
    lists++;
  }

  /** The rows in all lists together. */
  public int size() {
    return marks[2 * lists];
  }

  private int list(long[] bits, int from) {
    int needed = from + Long.SIZE * (bits.length + 1);
    if (needed > rows.length) {
      rows = Arrays.copyOf(rows, needed + needed / 2);
    }
    int[] into = rows;
    int end = from;
    for (int index = 0; index < bits.length; index++) {
      long word = bits[index];
      int base = index * Long.SIZE;
      // Eight at a time, past the end if need be: a branch for each bit is often mispredicted.
      int at = end;
      end += Long.bitCount(word);
      while (word != 0) {
        for (int i = 0; i < 8; i++) {
          into[at + i] = base + Long.numberOfTrailingZeros(word);
          word &= word - 1;
        }
        at += 8;
      }
    }
    return end;
  }
}
