package io.leancd.core.internal.kernel;

/** Transposes entries that are packed as {@link SumKernels} says. */
interface Transposer {
  /**
   * Turns the first {@code width} ints, at most 64, of 32 rows into one group in each of {@code 2 *
   * width} rows of the target.
   */
  void transpose(
      int[] source, int from, int stride, int width, int[] target, int to, int targetStride);
}
