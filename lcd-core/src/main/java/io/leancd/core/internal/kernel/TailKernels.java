package io.leancd.core.internal.kernel;

/**
 * What the tail of a normal distribution needs, in an order that no vector width changes. Lengths
 * are multiples of 32.
 */
interface TailKernels {
  /**
   * For a standard normal z beyond each cut x, writes the mean and variance of {@code z − x}, and
   * the mass {@code √(2π) Φ(−x) exp(max(x, 0)² / 2)}, which neither overflows nor vanishes.
   *
   * @param heights {@code exp(−x² / 2)}, read only where x is negative
   */
  void moments(float[] cuts, float[] heights, float[] masses, float[] means, float[] variances);
}
