package io.leancd.core.internal.units;

import io.leancd.core.internal.kernel.Kernels;

/**
 * What acts on a layer besides its weighted input. A unit's field is {@code gain * input + bias}; a
 * binary unit is on with probability {@code sigmoid(field / temperature)}.
 *
 * <p>This is how annealing, a deep machine's doubling and the input from a layer's other side all
 * reach the samplers as nothing but thresholds.
 */
public final class Field {
  private float[][] biases;
  private float gain;
  private float temperature = 1;

  /** Keeps live, padded biases: one row for all chains, or a row for each chain of a block. */
  public Field(float gain, float[]... biases) {
    this.gain = gain;
    this.biases = biases;
  }

  public float[] bias(int chain) {
    return biases[biases.length == 1 ? 0 : chain];
  }

  /** Keeps other live biases in place of the first. */
  public void setBiases(float[]... biases) {
    this.biases = biases;
  }

  float gain() {
    return gain;
  }

  /** A gain of zero or more. */
  public void setGain(float gain) {
    this.gain = gain;
  }

  float temperature() {
    return temperature;
  }

  public void setTemperature(float temperature) {
    this.temperature = temperature;
  }

  /** Writes one chain's fields. */
  public void of(int chain, float[] inputs, float[] out) {
    Kernels.FLOATS.multiplyAdd(gain, inputs, bias(chain), out, out.length);
  }

  /** Writes one chain's fields over the temperature. */
  void tempered(int chain, float[] inputs, float[] out) {
    of(chain, inputs, out);
    if (temperature != 1) {
      for (int unit = 0; unit < out.length; unit++) {
        out[unit] /= temperature;
      }
    }
  }

  /**
   * Writes the inputs above which binary units are on: {@code u < sigmoid(x)} is {@code logit(u) <
   * x}.
   */
  public void thresholds(int chain, long key, float[] out) {
    Kernels.DRAWS.logits(key, out, out.length);
    Kernels.DRAWS.logitsToThresholds(temperature, bias(chain), 1 / gain, out, out.length);
  }
}
