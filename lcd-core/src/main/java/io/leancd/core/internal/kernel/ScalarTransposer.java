package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.ScalarSums.HALF;
import static io.leancd.core.internal.kernel.ScalarSums.lowColumn;
import static io.leancd.core.internal.kernel.SumKernels.HALF_GROUP;

/** Two ints, sixteen rows apart, hold a 2 × 2 matrix whose transpose is again two ints. */
final class ScalarTransposer implements Transposer {
  @Override
  public void transpose(
      int[] source, int from, int stride, int width, int[] target, int to, int targetStride) {
    for (int j = 0; j < width; j++) {
      int upper = to + lowColumn(j) * targetStride;
      int lower = upper + HALF_GROUP * targetStride;
      for (int i = 0; i < HALF_GROUP; i++) {
        int first = source[from + j + i * stride];
        int second = source[from + j + (i + HALF_GROUP) * stride];
        target[upper + i] = (first & HALF) | second << 16;
        target[lower + i] = first >>> 16 | (second & ~HALF);
      }
    }
  }
}
