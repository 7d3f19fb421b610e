package io.leancd.core.internal.kernel;

import java.util.Arrays;

/** The plain form of {@link Softplus.Lanes}. */
final class ScalarSoftplus implements Softplus.Lanes {
  @Override
  public void sumPositive(float[] x, int from, int to, float[] partials) {
    Arrays.fill(partials, 0);
    for (int i = from; i < to; i++) {
      float magnitude = Math.abs(x[i]);
      partials[i % Softplus.PARTIALS] += x[i] + magnitude;
      x[i] = -magnitude;
    }
  }

  @Override
  public void multiplyOnePlus(float[] x, int from, int to, float[] partials) {
    Arrays.fill(partials, 1);
    for (int i = from; i < to; i++) {
      partials[i % Softplus.PARTIALS] *= x[i] + 1;
    }
  }
}
