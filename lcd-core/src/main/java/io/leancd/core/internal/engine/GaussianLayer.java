package io.leancd.core.internal.engine;

import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Arrays;

/**
 * Units that are normal, with the field as their mean and a variance of σ² times the temperature.
 */
final class GaussianLayer extends Layer {
  private final float[] noise;

  GaussianLayer(Units units) {
    super(units);
    noise = new float[States.padded(units.size())];
  }

  @Override
  public States newStates(int chains) {
    return States.real(chains, units().size());
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    float[] values = to.values()[chain];
    float deviation = (float) (units().sigma() * Math.sqrt(field.temperature()));
    Address.normals(key, noise);
    field.of(chain, inputs, values);
    Kernels.FLOATS.multiplyAdd(deviation, noise, values, values, values.length);
    Arrays.fill(values, units().size(), values.length, 0);
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    field.of(chain, inputs, out);
  }

  @Override
  public void biasFor(double[] means, int rows, float[] out) {
    for (int unit = 0; unit < means.length; unit++) {
      out[unit] = (float) means[unit];
    }
  }
}
