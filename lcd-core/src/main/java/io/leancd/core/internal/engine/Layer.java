package io.leancd.core.internal.engine;

import io.leancd.api.Units;
import io.leancd.api.spi.States;

/**
 * All that depends on the type of a layer's units, so that training, sampling and evaluation are
 * each written once. An instance has scratch space and serves one thread. Arrays are padded.
 */
public abstract class Layer {
  private final Units units;

  Layer(Units units) {
    this.units = units;
  }

  public static Layer of(Units units) {
    return switch (units.type()) {
      case BINARY -> new BinaryLayer(units);
      case GAUSSIAN -> new GaussianLayer(units);
      case CATEGORICAL -> new CategoricalLayer(units);
    };
  }

  public final Units units() {
    return units;
  }

  /** Room for this layer's sampled states. */
  public States newStates(int chains) {
    return States.binary(chains, units.size());
  }

  /** Draws this layer given the other one. The arguments are those of {@link Pass#decide}. */
  public void draw(Pass pass, States from, Field field, long key, int firstChain, States to) {
    draw(pass.inputs(from), field, key, firstChain, to);
  }

  /** Draws the same states from inputs that are already known. */
  public final void draw(float[][] inputs, Field field, long key, int firstChain, States to) {
    for (int chain = 0; chain < to.chains(); chain++) {
      drawChain(inputs[chain], field, Address.with(key, firstChain + chain), to, chain);
    }
  }

  /** Draws one chain, whose number is already part of the key. */
  public abstract void drawChain(float[] inputs, Field field, long key, States to, int chain);

  /** Writes one chain's expected states. The padding is left undefined. */
  public abstract void mean(float[] inputs, Field field, int chain, float[] out);

  /** Writes the biases under which independent units have about the means seen in some rows. */
  public abstract void biasFor(double[] means, int rows, float[] out);

  /** Minus the energy that one chain's states have by themselves, under the given biases. */
  public double logWeight(States states, int chain, float[] bias) {
    double sum = 0;
    if (states.isReal()) {
      float[] values = states.values()[chain];
      for (int unit = 0; unit < units.size(); unit++) {
        sum += (double) values[unit] * bias[unit];
      }
    } else {
      long[] bits = states.bits()[chain];
      for (int index = 0; index < bits.length; index++) {
        for (long word = bits[index]; word != 0; word &= word - 1) {
          sum += bias[index * Long.SIZE + Long.numberOfTrailingZeros(word)];
        }
      }
    }
    return sum;
  }

  /**
   * Sums this layer out at temperature 1: the log of the sum, or integral, over its states {@code
   * s} of {@code exp(logWeight(s) + gain * s·inputs / σ²)}.
   */
  public abstract double logPartition(float[] inputs, Field field, int chain);
}
