package io.leancd.core.internal.kernel;

/** Products with real states: for each row in order, a multiplication and then an addition. */
interface ProductKernels {
  /** The columns in a panel, whose rows follow {@link SumKernels#LEAD} floats. */
  int PANEL = 32;

  /** Adds to each chain's outputs from {@code at} its states times some of a panel's rows. */
  void addProduct(
      float[] panel, int from, int to, float[][] states, int chains, float[][] out, int at);

  /** Overwrites one chain's, of which only the first {@code count} of these rows are not zero. */
  void sparseProduct(float[] panel, int[] rows, float[] states, int count, float[] out, int at);
}
