package io.leancd.core.internal.kernel;

/** Products with real states: one {@link Fused} multiply-add for each row, in their order. */
interface ProductKernels {
  /** Not among the {@link Kernels}, so that only work on real states asks about the processor. */
  ProductKernels CHOSEN =
      Kernels.lanes() > 1 && Fused.IN_HARDWARE ? VectorProducts.create() : new ScalarProducts();

  /** The columns in a panel, whose rows follow {@link SumKernels#LEAD} floats. */
  int PANEL = 32;

  /** Adds to each chain's outputs from {@code at} its states times some of a panel's rows. */
  void addProduct(
      float[] panel, int from, int to, float[][] states, int chains, float[][] out, int at);

  /** Overwrites one chain's, of which only the first {@code count} of these rows are not zero. */
  void sparseProduct(float[] panel, int[] rows, float[] states, int count, float[] out, int at);
}
