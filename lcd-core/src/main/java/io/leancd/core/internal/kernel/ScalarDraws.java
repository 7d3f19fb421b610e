package io.leancd.core.internal.kernel;

import io.leancd.api.Bits;
import java.util.Arrays;

/** The plain form of {@link DrawKernels}. The coefficients are least-squares fits. */
final class ScalarDraws implements DrawKernels {
  static final int EXPONENT_BITS = 0xFF800000;
  static final int HALF_AN_EXPONENT = 1 << 22;
  static final float LN2_PER_EXPONENT = 0.6931472f * 0x1p-23f;

  // 2 atanh(s) / s, in s², for |s| up to 0.205.
  static final float LOG_0 = 2.0000019f;
  static final float LOG_1 = 0.66627434f;
  static final float LOG_2 = 0.420228f;

  // Normal quantile over logit, as a ratio of polynomials in |logit| up to 17.
  static final float TOP_0 = 0.62672305f;
  static final float TOP_1 = 0.11385268f;
  static final float TOP_2 = 0.039032634f;
  static final float TOP_3 = 1.3139939e-4f;
  static final float TOP_4 = -8.697164e-6f;
  static final float BOTTOM_1 = 0.18229492f;
  static final float BOTTOM_2 = 0.078981325f;
  static final float BOTTOM_3 = 0.0045508663f;
  static final float BOTTOM_4 = -6.7563055e-5f;

  /** Keeps exponentials, and their products with weights, clear of slow subnormal numbers. */
  static final float EXP_LIMIT = 60;

  static final float LOG2_E = 1.442695f;
  // ln 2 in two parts, the first so short that its product with a whole exponent is exact.
  static final float LN2_HEAD = 0x1.62ep-1f;
  static final float LN2_TAIL = 3.1946183e-5f;

  // (exp(r) - 1) / r, for |r| up to ln 2 / 2.
  static final float EXP_1 = 0.9999995f;
  static final float EXP_2 = 0.4999914f;
  static final float EXP_3 = 0.16668117f;
  static final float EXP_4 = 0.04189906f;
  static final float EXP_5 = 0.008261493f;

  @Override
  public void logits(long key, float[] out, int length) {
    for (int unit = 0; unit < length; unit++) {
      float u = UnitHash.numerator(key, unit);
      out[unit] = logRatio(u, UnitHash.DENOMINATOR - u);
    }
  }

  @Override
  public void uniforms(long key, float[] out, int length) {
    for (int unit = 0; unit < length; unit++) {
      out[unit] = UnitHash.uniform(key, unit);
    }
  }

  @Override
  public void log(float[] x, int length) {
    for (int i = 0; i < length; i++) {
      x[i] = logRatio(x[i], 1);
    }
  }

  @Override
  public void logitsToThresholds(
      float temperature, float[] bias, float inverseGain, float[] x, int length) {
    for (int i = 0; i < length; i++) {
      x[i] = (x[i] * temperature - bias[i]) * inverseGain;
    }
  }

  /** Takes a power of two out of x / y, and then uses ln(x / y) = 2 atanh((x - y) / (x + y)). */
  private static float logRatio(float x, float y) {
    int exponent =
        (Float.floatToRawIntBits(x) - Float.floatToRawIntBits(y) + HALF_AN_EXPONENT)
            & EXPONENT_BITS;
    float near = Float.intBitsToFloat(Float.floatToRawIntBits(x) - exponent);
    float s = (near - y) / (near + y);
    float square = s * s;
    return ((square * LOG_2 + LOG_1) * square + LOG_0) * s + (float) exponent * LN2_PER_EXPONENT;
  }

  @Override
  public void logitsToNormals(float[] x, int length) {
    for (int i = 0; i < length; i++) {
      float a = Math.abs(x[i]);
      float top = (((a * TOP_4 + TOP_3) * a + TOP_2) * a + TOP_1) * a + TOP_0;
      float bottom = (((a * BOTTOM_4 + BOTTOM_3) * a + BOTTOM_2) * a + BOTTOM_1) * a + 1;
      x[i] = x[i] * top / bottom;
    }
  }

  @Override
  public void exp(float[] x, int length) {
    for (int i = 0; i < length; i++) {
      x[i] = exp(x[i]);
    }
  }

  /** exp(x) = 2ⁿ exp(r), where n is the whole number nearest to x / ln 2. */
  private static float exp(float x) {
    // Cut as bits, so that a NaN becomes a limit too.
    int bits = Float.floatToRawIntBits(x);
    float cut =
        Float.intBitsToFloat(
            Math.min(bits & Integer.MAX_VALUE, Float.floatToRawIntBits(EXP_LIMIT))
                | (bits & Integer.MIN_VALUE));
    float rounded = cut * LOG2_E + ScalarSums.ROUNDER;
    float n = rounded - ScalarSums.ROUNDER;
    float r = cut - n * LN2_HEAD - n * LN2_TAIL;
    float series = ((((r * EXP_5 + EXP_4) * r + EXP_3) * r + EXP_2) * r + EXP_1) * r + 1;
    return Float.intBitsToFloat(
        Float.floatToRawIntBits(series) + (Float.floatToRawIntBits(rounded) << 23));
  }

  @Override
  public void sigmoid(float gain, float[] inputs, float[] bias, float[] out, int length) {
    for (int i = 0; i < length; i++) {
      float odds = exp(gain * inputs[i] + bias[i]);
      out[i] = odds / (odds + 1);
    }
  }

  @Override
  public void exceed(float[] inputs, float[] thresholds, long[] on, int length) {
    Arrays.fill(on, 0, Bits.words(length), 0);
    for (int i = 0; i < length; i++) {
      on[i >>> 6] |= (inputs[i] > thresholds[i] ? 1L : 0L) << i;
    }
  }

  @Override
  public void exceed(int[] sums, float quantum, float[] thresholds, long[] on, int length) {
    Arrays.fill(on, 0, Bits.words(length), 0);
    for (int i = 0; i < length; i++) {
      on[i >>> 6] |= ((float) sums[i] * quantum > thresholds[i] ? 1L : 0L) << i;
    }
  }

  @Override
  public void choose(float[] running, int[] starts, float[] uniforms, long[] on) {
    for (int column = 0; column + 1 < starts.length; column++) {
      int last = starts[column + 1] - 1;
      float target = uniforms[column] * running[last];
      int unit = starts[column];
      while (unit < last && !(running[unit] > target)) {
        unit++;
      }
      Bits.set(on, unit);
    }
  }
}
