package io.leancd.core.internal.units;

import io.leancd.api.HiddenType;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.LogProduct;
import io.leancd.core.internal.random.Address;
import java.util.Arrays;

/**
 * Units that are normal, with a mean of {@code field / γ} and a variance of {@code temperature /
 * γ}.
 */
final class GaussianHiddenLayer extends HiddenLayer {
  private final float[] gammas;

  GaussianHiddenLayer(int size, float[][] potential) {
    super(HiddenType.GAUSSIAN, size);
    gammas = potential[0];
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    float[] values = to.values()[chain];
    float[] noise = scratch();
    float temperature = field.temperature();
    Address.normals(key, noise);
    field.of(chain, inputs, values);
    for (int unit = 0; unit < values.length; unit++) {
      values[unit] =
          (values[unit] + noise[unit] * (float) Math.sqrt(temperature * gammas[unit]))
              / gammas[unit];
    }
    Arrays.fill(values, units().size(), values.length, 0);
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    field.of(chain, inputs, out);
    for (int unit = 0; unit < out.length; unit++) {
      out[unit] /= gammas[unit];
    }
  }

  @Override
  void moments(float[] inputs, Field field, int chain, float[] means, float[][] slopes) {
    float[] squares = slopes[0];
    mean(inputs, field, chain, means);
    variance(inputs, field, chain, squares);
    for (int unit = 0; unit < means.length; unit++) {
      squares[unit] = -(squares[unit] + means[unit] * means[unit]) / 2;
    }
  }

  @Override
  public void variance(float[] inputs, Field field, int chain, float[] out) {
    for (int unit = 0; unit < out.length; unit++) {
      out[unit] = field.temperature() / gammas[unit];
    }
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    float[] fields = scratch();
    field.of(chain, inputs, fields);
    int size = units().size();
    double squares = 0;
    for (int unit = 0; unit < size; unit++) {
      squares += (double) fields[unit] * fields[unit] / gammas[unit];
    }
    return (squares / field.temperature()
            + size * StrictMath.log(2 * Math.PI * field.temperature())
            - LogProduct.of(gammas, size))
        / 2;
  }
}
