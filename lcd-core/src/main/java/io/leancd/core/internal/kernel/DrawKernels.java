package io.leancd.core.internal.kernel;

/**
 * Random draws and the functions around them, built from add, multiply, divide and bit operations
 * alone: the JDK's own exp and log change their last bits between platforms and compilers. Lengths
 * are multiples of 32.
 */
public interface DrawKernels {
  /** Writes {@code logit(u)}, within 2e-6, for each unit's uniform {@code u}. */
  void logits(long key, float[] out, int length);

  /** Writes each unit's {@link UnitHash#uniform}. */
  void uniforms(long key, float[] out, int length);

  /** Replaces each positive x by its logarithm, within 2e-6 and a float's rounding. */
  void log(float[] x, int length);

  /** Replaces each logit by {@code (logit * temperature - bias) * inverseGain}. */
  void logitsToThresholds(
      float temperature, float[] bias, float inverseGain, float[] x, int length);

  /** Replaces each {@code logit(u)} by the standard normal quantile of {@code u}, within 1e-5. */
  void logitsToNormals(float[] x, int length);

  /** Replaces each x, cut to ±60, by its exponential, within 3e-7 of it relatively. */
  void exp(float[] x, int length);

  /** Writes {@code sigmoid(gain * input + bias)}. */
  void sigmoid(float gain, float[] inputs, float[] bias, float[] out, int length);

  /** Overwrites the words that the length covers with the bits of {@code input > threshold}. */
  void exceed(float[] inputs, float[] thresholds, long[] on, int length);

  /** The same for the inputs {@code (float) sum * quantum}. */
  void exceed(int[] sums, float quantum, float[] thresholds, long[] on, int length);

  /**
   * Sets one bit in each column: that of the first running sum above the column's uniform times its
   * last, or else that of the last.
   *
   * @param running has 32 places to spare after the last column
   * @param starts column c is from {@code starts[c]} up to {@code starts[c + 1]}
   */
  void choose(float[] running, int[] starts, float[] uniforms, long[] on);
}
