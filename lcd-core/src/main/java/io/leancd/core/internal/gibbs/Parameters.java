package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.units.Layer;
import java.util.Arrays;
import java.util.stream.Stream;

/** An RBM's master parameters while they are in use: mutable, with rows padded by zeros. */
public final class Parameters {
  private final Units visible;
  private final Units hidden;
  private final float coupling;
  private final float[][] weights;
  private final float[] visibleBias;
  private final float[] hiddenBias;

  /** All zeros. */
  public Parameters(Units visible, Units hidden) {
    this.visible = visible;
    this.hidden = hidden;
    this.coupling = Layer.of(visible).coupling();
    this.weights = new float[visible.size()][States.padded(hidden.size())];
    this.visibleBias = new float[States.padded(visible.size())];
    this.hiddenBias = new float[States.padded(hidden.size())];
  }

  public static Parameters of(Rbm rbm) {
    Parameters copy = new Parameters(rbm.visible(), rbm.hidden());
    copy.set(rbm.weights(), rbm.visibleBias(), rbm.hiddenBias());
    return copy;
  }

  /** Zeros of the same shape. */
  public Parameters blank() {
    return new Parameters(visible, hidden);
  }

  public Rbm toRbm() {
    return new Rbm(
        visible,
        Arrays.stream(weights).map(row -> Arrays.copyOf(row, hiddenSize())).toArray(float[][]::new),
        Arrays.copyOf(visibleBias, visible.size()),
        Arrays.copyOf(hiddenBias, hiddenSize()));
  }

  public Units visible() {
    return visible;
  }

  public Units hidden() {
    return hidden;
  }

  public int hiddenSize() {
    return hidden.size();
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

  /** The factor of {@code v·Wh} in the energy. */
  public float coupling() {
    return coupling;
  }

  /** The units of the smaller layer whose states can be counted through. */
  public static int enumerableUnits(Units visible, Units hidden) {
    return Stream.of(visible, hidden)
        .filter(units -> Layer.of(units).isFreeBits())
        .mapToInt(Units::size)
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  /**
   * Overwrites {@code inputs} with one chain's {@code vW}, added in the order of the units. Zeros
   * are skipped.
   */
  public void hiddenInputs(States states, int chain, float[] inputs) {
    Arrays.fill(inputs, 0);
    if (states.isReal()) {
      float[] values = states.values()[chain];
      for (int unit = 0; unit < weights.length; unit++) {
        if (values[unit] != 0) {
          Kernels.FLOATS.multiplyAdd(values[unit], weights[unit], inputs, inputs, inputs.length);
        }
      }
    } else {
      long[] bits = states.bits()[chain];
      for (int unit = Bits.next(bits, 0); unit >= 0; unit = Bits.next(bits, unit + 1)) {
        Kernels.FLOATS.multiplyAdd(1, weights[unit], inputs, inputs, inputs.length);
      }
    }
  }

  /** Overwrites these parameters with others of the same shape. */
  public void copyFrom(Parameters other) {
    set(other.weights, other.visibleBias, other.hiddenBias);
  }

  private void set(float[][] newWeights, float[] newVisibleBias, float[] newHiddenBias) {
    for (int i = 0; i < weights.length; i++) {
      System.arraycopy(newWeights[i], 0, weights[i], 0, hidden.size());
    }
    System.arraycopy(newVisibleBias, 0, visibleBias, 0, visible.size());
    System.arraycopy(newHiddenBias, 0, hiddenBias, 0, hidden.size());
  }

  public void describe(SavedState saved) {
    saved.floats("weights", weights);
    saved.floats("visible_bias", visibleBias);
    saved.floats("hidden_bias", hiddenBias);
  }
}
