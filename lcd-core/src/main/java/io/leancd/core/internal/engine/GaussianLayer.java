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
  private final double variance;
  private final double logVolume;

  GaussianLayer(Units units) {
    super(units);
    variance = units.sigma() * units.sigma();
    logVolume = units.size() * StrictMath.log(2 * Math.PI * variance) / 2;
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

  @Override
  public double logWeight(States states, int chain, float[] bias) {
    float[] values = states.values()[chain];
    double squares = 0;
    for (int unit = 0; unit < units().size(); unit++) {
      double distance = (double) values[unit] - bias[unit];
      squares += distance * distance;
    }
    return -squares / (2 * variance);
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    float[] bias = field.bias(chain);
    double sum = 0;
    for (int unit = 0; unit < units().size(); unit++) {
      double shift = (double) field.gain() * inputs[unit];
      sum += shift * (bias[unit] + shift / 2);
    }
    return logVolume + sum / variance;
  }
}
