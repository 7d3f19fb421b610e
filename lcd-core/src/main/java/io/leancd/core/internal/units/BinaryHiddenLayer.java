package io.leancd.core.internal.units;

import io.leancd.api.HiddenType;
import io.leancd.api.spi.States;

/** A {@link BinaryLayer} as the hidden one. It has no potential. */
final class BinaryHiddenLayer extends HiddenLayer {
  private final BinaryLayer bits;

  BinaryHiddenLayer(int size) {
    super(HiddenType.BINARY, size);
    bits = new BinaryLayer(units());
  }

  @Override
  public boolean isFreeBits() {
    return true;
  }

  @Override
  float lowest() {
    return 0;
  }

  @Override
  float highest() {
    return 1;
  }

  @Override
  public String span() {
    return "a state or a probability, from 0 to 1";
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    bits.drawChain(inputs, field, key, to, chain);
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    bits.mean(inputs, field, chain, out);
  }

  @Override
  void moments(float[] inputs, Field field, int chain, float[] means, float[][] slopes) {
    mean(inputs, field, chain, means);
  }

  @Override
  public void variance(float[] inputs, Field field, int chain, float[] out) {
    mean(inputs, field, chain, out);
    for (int unit = 0; unit < out.length; unit++) {
      out[unit] *= 1 - out[unit];
    }
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    return bits.logPartition(inputs, field, chain);
  }
}
