package io.leancd.core.internal.units;

import com.google.common.primitives.Floats;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.random.Address;
import java.util.Map;

/**
 * Gaussian units that each have their own σ. The engine holds their weights over σ², so the
 * coupling is 1, and a unit's mean is its bias plus σ² times its input.
 */
final class OwnSigmaLayer extends GaussianLayer {
  private final float[] sigmas;

  OwnSigmaLayer(Units units) {
    super(units);
    sigmas = UnitTypes.sigmas(units);
  }

  /** A tensor holds the σ. */
  @Override
  Map<String, String> details() {
    return Map.of();
  }

  @Override
  public float coupling() {
    return 1;
  }

  @Override
  public float weightDivisor(int unit) {
    return sigmas[unit] * sigmas[unit];
  }

  @Override
  public double scale() {
    return Floats.max(sigmas);
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    float[] values = to.values()[chain];
    float widening = (float) Math.sqrt(field.temperature());
    float[] noise = scratch();
    Address.normals(key, noise);
    mean(inputs, field, chain, values);
    for (int unit = 0; unit < sigmas.length; unit++) {
      values[unit] += widening * sigmas[unit] * noise[unit];
    }
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    float[] bias = field.bias(chain);
    float gain = field.gain();
    for (int unit = 0; unit < sigmas.length; unit++) {
      out[unit] = gain * inputs[unit] * sigmas[unit] * sigmas[unit] + bias[unit];
    }
  }

  @Override
  public void biasGiven(float[] inputs, Field field, int chain, float[] out) {
    mean(inputs, field, chain, out);
  }

  @Override
  public double logWeight(States states, int chain, float[] bias) {
    float[] values = states.values()[chain];
    double squares = 0;
    for (int unit = 0; unit < sigmas.length; unit++) {
      double distance = ((double) values[unit] - bias[unit]) / sigmas[unit];
      squares += distance * distance;
    }
    return -squares / 2;
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    float[] bias = field.bias(chain);
    double sum = 0;
    for (int unit = 0; unit < sigmas.length; unit++) {
      double input = (double) field.gain() * inputs[unit];
      sum += input * (bias[unit] + input * sigmas[unit] * sigmas[unit] / 2);
    }
    return logVolume(field) + sum / field.temperature();
  }
}
