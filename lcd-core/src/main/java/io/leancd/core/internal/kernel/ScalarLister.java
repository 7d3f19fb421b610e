package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.SumKernels.LEAD;

/** Writes four places whether it needs them or not, as a branch for each is often mispredicted. */
final class ScalarLister implements Lister {
  @Override
  public int list(long[] bits, int firstWord, int words, int stride, char[] starts, int at) {
    int end = at;
    for (int index = 0; index < words; index++) {
      long left = bits[firstWord + index];
      int base = LEAD + index * Long.SIZE * stride;
      int next = end;
      end += Long.bitCount(left);
      do {
        for (int place = 0; place < 4; place++) {
          starts[next++] = (char) (base + Long.numberOfTrailingZeros(left) * stride);
          left &= left - 1;
        }
      } while (left != 0);
    }
    return end;
  }
}
