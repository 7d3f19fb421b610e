package io.leancd.core.internal.kernel;

/** Transposes entries that are packed as {@link SumKernels} says. */
interface Transposer {
  /**
   * Turns 32 rows of {@code stride} ints, at most 64, into one group in each of {@code 2 * stride}
   * rows of the target.
   */
  void transpose(int[] source, int from, int stride, int[] target, int to, int targetStride);
}
