package io.leancd.core.internal.kernel;

/**
 * Float arithmetic in an order that no vector width changes, and without fused multiply-adds.
 * Lengths are multiples of 32, and an output may be one of the inputs.
 */
public interface FloatKernels {
  /** The partial sums of {@link #dot}: as many as the widest vector has lanes. */
  int DOT_LANES = 16;

  /** {@code out = factor * x + y}. */
  void multiplyAdd(float factor, float[] x, float[] y, float[] out, int length);

  /** {@code out = factor * x + y}, with each sum first rounded to a float. */
  void multiplyAdd(float factor, int[] x, float[] y, float[] out, int length);

  /** {@code out = x * y}, over all of {@code out}. */
  void multiply(float[] x, float[] y, float[] out);

  /** Sets both arrays to {@code memory * sum + x}, or to zero where that is all but zero. */
  void accumulate(float memory, float[] sum, float[] x);

  /** Sets {@code sum} to {@code memory * sum + x²}, or to zero where that is all but zero. */
  void accumulateSquares(float memory, float[] sum, float[] x);

  /** {@code x = factor * x / (sqrt(share * squares) + epsilon)}. */
  void divideByRoot(float factor, float[] x, float share, float[] squares, float epsilon);

  /** {@code x −= amounts * signum(signs)}, for amounts that are not negative. */
  void subtractSigned(float[] amounts, float[] signs, float[] x);

  /** {@code x·y}; {@code partials} is scratch space of {@link #DOT_LANES} floats. */
  float dot(float[] x, float[] y, int length, float[] partials);
}
