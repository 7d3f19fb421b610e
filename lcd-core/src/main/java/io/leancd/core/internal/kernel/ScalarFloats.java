package io.leancd.core.internal.kernel;

import java.util.Arrays;

/** The plain form of {@link FloatKernels}. */
final class ScalarFloats implements FloatKernels {
  /** A decaying sum is cut off here, before it turns subnormal and slows every update. */
  static final float NEGLIGIBLE = 1e-30f;

  @Override
  public void multiplyAdd(float factor, float[] x, float[] y, float[] out, int length) {
    for (int i = 0; i < length; i++) {
      out[i] = factor * x[i] + y[i];
    }
  }

  @Override
  public void multiplyAdd(float factor, int[] x, float[] y, float[] out, int length) {
    for (int i = 0; i < length; i++) {
      out[i] = factor * (float) x[i] + y[i];
    }
  }

  @Override
  public void multiply(float[] x, float[] y, float[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = x[i] * y[i];
    }
  }

  @Override
  public void accumulate(float memory, float[] sum, float[] x) {
    for (int i = 0; i < x.length; i++) {
      float next = memory * sum[i] + x[i];
      sum[i] = Math.abs(next) < NEGLIGIBLE ? 0 : next;
      x[i] = sum[i];
    }
  }

  @Override
  public void accumulateSquares(float memory, float[] sum, float[] x) {
    for (int i = 0; i < x.length; i++) {
      float next = memory * sum[i] + x[i] * x[i];
      sum[i] = next < NEGLIGIBLE ? 0 : next;
    }
  }

  @Override
  public void divideByRoot(float factor, float[] x, float share, float[] squares, float epsilon) {
    for (int i = 0; i < x.length; i++) {
      x[i] = factor * x[i] / ((float) Math.sqrt(share * squares[i]) + epsilon);
    }
  }

  @Override
  public void subtractSigned(float[] amounts, float[] signs, float[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] -= signs[i] == 0 ? 0 : Math.copySign(amounts[i], signs[i]);
    }
  }

  @Override
  public float dot(float[] x, float[] y, int length, float[] partials) {
    Arrays.fill(partials, 0);
    for (int i = 0; i < length; i++) {
      partials[i % DOT_LANES] += x[i] * y[i];
    }
    return total(partials);
  }

  static float total(float[] partials) {
    float total = 0;
    for (int lane = 0; lane < DOT_LANES; lane++) {
      total += partials[lane];
    }
    return total;
  }
}
