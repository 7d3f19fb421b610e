package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.FloatKernels;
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
    this(visible, hidden, new float[visible.size()][States.padded(hidden.size())]);
  }

  private Parameters(Units visible, Units hidden, float[][] weights) {
    this.visible = visible;
    this.hidden = hidden;
    this.coupling = Layer.of(visible).coupling();
    this.weights = weights;
    this.visibleBias = new float[States.padded(visible.size())];
    this.hiddenBias = new float[States.padded(hidden.size())];
  }

  public static Parameters of(Rbm rbm) {
    Parameters copy = new Parameters(rbm.visible(), rbm.hidden());
    copy.set(rescaled(rbm.visible(), rbm.weights(), false), rbm.visibleBias(), rbm.hiddenBias());
    return copy;
  }

  /** Turns a model's weights into the engine's, or back, in place. */
  private static float[][] rescaled(Units units, float[][] rows, boolean back) {
    Layer layer = Layer.of(units);
    for (int unit = 0; unit < rows.length; unit++) {
      float divisor = layer.weightDivisor(unit);
      for (int j = 0; divisor != 1 && j < rows[unit].length; j++) {
        rows[unit][j] = back ? rows[unit][j] * divisor : rows[unit][j] / divisor;
      }
    }
    return rows;
  }

  /**
   * The RBM of some visible units alone, which shares their live weights and has copies of the
   * biases.
   */
  public Parameters restrictedTo(Units part, int[] units) {
    Parameters restricted =
        new Parameters(
            part,
            hidden,
            Arrays.stream(units).mapToObj(unit -> weights[unit]).toArray(float[][]::new));
    for (int place = 0; place < units.length; place++) {
      restricted.visibleBias[place] = visibleBias[units[place]];
    }
    System.arraycopy(hiddenBias, 0, restricted.hiddenBias, 0, hiddenBias.length);
    return restricted;
  }

  /** Zeros of the same shape. */
  public Parameters blank() {
    return new Parameters(visible, hidden);
  }

  public Rbm toRbm() {
    return new Rbm(
        visible,
        rescaled(
            visible,
            Arrays.stream(weights)
                .map(row -> Arrays.copyOf(row, hiddenSize()))
                .toArray(float[][]::new),
            true),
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

  /** Overwrites {@code inputs} with {@code Wh}, for padded hidden states or means. */
  public void visibleInputs(float[] hiddenStates, float[] inputs) {
    float[] partials = new float[FloatKernels.DOT_LANES];
    for (int unit = 0; unit < weights.length; unit++) {
      inputs[unit] = Kernels.FLOATS.dot(weights[unit], hiddenStates, hiddenBias.length, partials);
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
