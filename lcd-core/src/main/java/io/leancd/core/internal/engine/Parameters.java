package io.leancd.core.internal.engine;

import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import java.util.Arrays;

/** An RBM's master parameters while they are in use: mutable, with rows padded by zeros. */
public final class Parameters {
  private final Units visible;
  private final int hidden;
  private final float[][] weights;
  private final float[] visibleBias;
  private final float[] hiddenBias;

  /** All zeros. */
  public Parameters(Units visible, int hidden) {
    this.visible = visible;
    this.hidden = hidden;
    this.weights = new float[visible.size()][States.padded(hidden)];
    this.visibleBias = new float[States.padded(visible.size())];
    this.hiddenBias = new float[States.padded(hidden)];
  }

  public static Parameters of(Rbm rbm) {
    Parameters copy = new Parameters(rbm.visible(), rbm.hiddenSize());
    float[][] weights = rbm.weights();
    for (int i = 0; i < weights.length; i++) {
      System.arraycopy(weights[i], 0, copy.weights[i], 0, copy.hidden);
    }
    System.arraycopy(rbm.visibleBias(), 0, copy.visibleBias, 0, weights.length);
    System.arraycopy(rbm.hiddenBias(), 0, copy.hiddenBias, 0, copy.hidden);
    return copy;
  }

  public Rbm toRbm() {
    return new Rbm(
        visible,
        Arrays.stream(weights).map(row -> Arrays.copyOf(row, hidden)).toArray(float[][]::new),
        Arrays.copyOf(visibleBias, visible.size()),
        Arrays.copyOf(hiddenBias, hidden));
  }

  public Units visible() {
    return visible;
  }

  public int hiddenSize() {
    return hidden;
  }

  public float[][] weights() {
    return weights;
  }

  public float[] visibleBias() {
    return visibleBias;
  }

  public float[] hiddenBias() {
    return hiddenBias;
  }

  /** The factor of {@code v·Wh} in the energy: 1 / σ², which is 1 but for Gaussian units. */
  public float coupling() {
    return (float) (1 / (visible.sigma() * visible.sigma()));
  }

  /** Overwrites these parameters with others of the same shape. */
  public void copyFrom(Parameters other) {
    for (int i = 0; i < weights.length; i++) {
      System.arraycopy(other.weights[i], 0, weights[i], 0, hidden);
    }
    System.arraycopy(other.visibleBias, 0, visibleBias, 0, visibleBias.length);
    System.arraycopy(other.hiddenBias, 0, hiddenBias, 0, hidden);
  }
}
