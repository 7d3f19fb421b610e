package io.leancd.core.internal.units;

import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.random.Address;
import org.jspecify.annotations.Nullable;

/**
 * A layer's units given the other layer: all that training, sampling and evaluation ask of either
 * side, so that each is written once. Arrays are padded. What draws or sums uses scratch space, and
 * so serves one thread.
 */
public abstract class Layer {
  private final Units units;
  private float @Nullable [] scratch;

  Layer(Units units) {
    this.units = units;
  }

  public final Units units() {
    return units;
  }

  /** A number for each unit. Made on first use, as scoring a row needs little of a layer. */
  final float[] scratch() {
    if (scratch == null) {
      scratch = new float[States.padded(units.size())];
    }
    return scratch;
  }

  /** Room for this layer's sampled states. */
  public final States newStates(int chains) {
    return newStates(chains, true);
  }

  /** Room for rows of data, which may be probabilities. */
  public final States newStates(int chains, boolean binaryRows) {
    return binaryRows && !units.isContinuous()
        ? States.binary(chains, units.size())
        : States.real(chains, units.size());
  }

  /**
   * Whether any bits are a state, and each is on if its input exceeds a threshold. A sampler can
   * then draw the layer without all of its sums, and its states can be counted through.
   */
  public boolean isFreeBits() {
    return false;
  }

  /** Draws a block's chains, which are numbered from {@code firstChain}. */
  public final void draw(float[][] inputs, Field field, long key, int firstChain, States to) {
    for (int chain = 0; chain < to.chains(); chain++) {
      drawChain(inputs[chain], field, Address.with(key, firstChain + chain), to, chain);
    }
  }

  /** Draws one chain, whose number is already part of the key. */
  public abstract void drawChain(float[] inputs, Field field, long key, States to, int chain);

  /** Writes one chain's expected states. The padding is left undefined. */
  public abstract void mean(float[] inputs, Field field, int chain, float[] out);

  /** Writes the biases under which independent units are as these are given their inputs. */
  public void biasGiven(float[] inputs, Field field, int chain, float[] out) {
    field.of(chain, inputs, out);
  }

  /**
   * Sums this layer out: the log of the sum, or integral, over its states {@code s} of {@code
   * exp((gain * coupling * s·inputs − the states' own energy) / temperature)}.
   */
  public abstract double logPartition(float[] inputs, Field field, int chain);

  /** The same for units that have nothing but these biases. */
  public final double logPartition(float[] bias) {
    return logPartition(bias, new Field(0, bias), 0);
  }
}
