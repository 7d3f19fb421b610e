package io.leancd.core.internal.units;

import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Arrays;

/**
 * What one row or chain gives the gradient on the hidden side, padded with zeros: E[h | v], and the
 * slopes of −F in the potential. For one thread.
 */
public final class HiddenMoments {
  private final HiddenLayer layer;
  private final float[] means;
  private final float[][] slopes;

  /** All zeros, for a potential of so many rows. */
  public HiddenMoments(HiddenLayer layer, int rows) {
    this.layer = layer;
    means = new float[States.padded(layer.units().size())];
    slopes = new float[rows][means.length];
  }

  /** Finds them. Returns this. */
  public HiddenMoments given(float[] inputs, Field field, int chain) {
    layer.moments(inputs, field, chain, means, slopes);
    clearFrom(layer.units().size());
    return this;
  }

  public void clear() {
    clearFrom(0);
  }

  private void clearFrom(int unit) {
    Arrays.fill(means, unit, means.length, 0);
    for (float[] row : slopes) {
      Arrays.fill(row, unit, row.length, 0);
    }
  }

  public void add(float factor, HiddenMoments other) {
    Kernels.FLOATS.multiplyAdd(factor, other.means, means, means, means.length);
    for (int row = 0; row < slopes.length; row++) {
      Kernels.FLOATS.multiplyAdd(factor, other.slopes[row], slopes[row], slopes[row], means.length);
    }
  }

  public float[] means() {
    return means;
  }

  public float[][] slopes() {
    return slopes;
  }
}
