package io.leancd.core.internal.engine;

import io.leancd.api.Bits;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.Softplus;

/** Units that are 1 with probability {@code sigmoid(field)}. */
final class BinaryLayer extends Layer {
  private final float[] thresholds;
  private final Softplus softplus = new Softplus();

  BinaryLayer(Units units) {
    super(units);
    thresholds = new float[States.padded(units.size())];
  }

  @Override
  public void draw(Pass pass, States from, Field field, long key, int firstChain, States to) {
    pass.decide(from, field, key, firstChain, to);
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    field.thresholds(chain, key, thresholds);
    Kernels.DRAWS.exceed(inputs, thresholds, to.bits()[chain], thresholds.length);
    Bits.trim(to.bits()[chain], units().size());
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    float coldness = 1 / field.temperature();
    float[] bias = field.bias(chain);
    if (coldness != 1) {
      for (int unit = 0; unit < thresholds.length; unit++) {
        thresholds[unit] = coldness * bias[unit];
      }
      bias = thresholds;
    }
    Kernels.DRAWS.sigmoid(coldness * field.gain(), inputs, bias, out, thresholds.length);
  }

  /** A pseudo-count of one for each state keeps a constant column's bias finite. */
  @Override
  public void biasFor(double[] means, int rows, float[] out) {
    for (int unit = 0; unit < means.length; unit++) {
      out[unit] = (float) StrictMath.log((means[unit] * rows + 1) / ((1 - means[unit]) * rows + 1));
    }
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    float[] fields = thresholds;
    field.of(chain, inputs, fields);
    return softplus.sum(fields, units().size());
  }
}
