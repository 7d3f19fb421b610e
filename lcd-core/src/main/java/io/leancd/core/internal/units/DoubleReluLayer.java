package io.leancd.core.internal.units;

import io.leancd.api.HiddenType;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.LogProduct;
import io.leancd.core.internal.random.Address;
import java.util.Arrays;

/** Units that are a mixture of two {@link HalfLine}s, one on each side of zero. */
final class DoubleReluLayer extends HiddenLayer {
  private final HalfLine above;
  private final HalfLine below;
  private final float[] deltas;

  /** Each unit's probability of either side. */
  private final float[] ups;

  private final float[] downs;

  /** The sides' masses together, over the exponential of the larger exponent. */
  private final float[] totals;

  DoubleReluLayer(int size, float[][] potential) {
    super(HiddenType.DRELU, size);
    above = new HalfLine(potential[0]);
    below = new HalfLine(potential[1]);
    deltas = potential[2];
    ups = new float[deltas.length];
    downs = new float[deltas.length];
    totals = new float[deltas.length];
  }

  /**
   * Lopsided and sparse. A Gaussian shape has no slope towards any other until the weights have
   * settled, and they settle in directions that suit no other.
   */
  @Override
  public void begin() {
    Arrays.fill(above.gammas, 0, units().size(), 0.25f);
    Arrays.fill(below.gammas, 0, units().size(), 4);
    Arrays.fill(deltas, 0, units().size(), 0.5f);
  }

  private void take(float[] inputs, Field field, int chain) {
    float[] fields = scratch();
    field.of(chain, inputs, fields);
    for (int unit = 0; unit < ups.length; unit++) {
      ups[unit] = fields[unit] - deltas[unit];
      downs[unit] = -fields[unit] - deltas[unit];
    }
    above.take(ups, field.temperature());
    below.take(downs, field.temperature());
    float[] upper = above.tails.exponents();
    float[] lower = below.tails.exponents();
    for (int unit = 0; unit < ups.length; unit++) {
      float lead = upper[unit] - lower[unit];
      ups[unit] = (lead - Math.abs(lead)) / 2;
      downs[unit] = ups[unit] - lead;
    }
    Kernels.DRAWS.exp(ups, ups.length);
    Kernels.DRAWS.exp(downs, downs.length);
    for (int unit = 0; unit < ups.length; unit++) {
      ups[unit] *= above.mass(unit);
      downs[unit] *= below.mass(unit);
    }
    for (int unit = 0; unit < ups.length; unit++) {
      totals[unit] = ups[unit] + downs[unit];
      ups[unit] /= totals[unit];
      downs[unit] /= totals[unit];
    }
  }

  /**
   * A unit that falls below takes that side's place in {@link #above}, so that one pass draws all.
   */
  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    take(inputs, field, chain);
    float[] uniforms = scratch();
    Kernels.DRAWS.uniforms(Address.with(key, -1), uniforms, uniforms.length);
    for (int unit = 0; unit < units().size(); unit++) {
      // The sign of the difference, since a branch here cannot be predicted.
      int falls = Float.floatToRawIntBits(ups[unit] - uniforms[unit]) >> 31;
      above.tails.cuts()[unit] = either(falls, below.tails.cuts()[unit], above.tails.cuts()[unit]);
      above.tails.masses()[unit] =
          either(falls, below.tails.masses()[unit], above.tails.masses()[unit]);
      above.widths[unit] = either(falls, -below.widths[unit], above.widths[unit]);
    }
    above.draw(key, units().size(), to.values()[chain]);
  }

  private static float either(int mask, float ifSet, float otherwise) {
    return Float.intBitsToFloat(
        (Float.floatToRawIntBits(ifSet) & mask) | (Float.floatToRawIntBits(otherwise) & ~mask));
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    take(inputs, field, chain);
    for (int unit = 0; unit < out.length; unit++) {
      out[unit] = ups[unit] * above.mean(unit) - downs[unit] * below.mean(unit);
    }
  }

  @Override
  void moments(float[] inputs, Field field, int chain, float[] means, float[][] slopes) {
    mean(inputs, field, chain, means);
    for (int unit = 0; unit < means.length; unit++) {
      slopes[0][unit] = -ups[unit] * above.meanSquare(unit) / 2;
      slopes[1][unit] = -downs[unit] * below.meanSquare(unit) / 2;
      slopes[2][unit] = -ups[unit] * above.mean(unit) - downs[unit] * below.mean(unit);
    }
  }

  @Override
  public void variance(float[] inputs, Field field, int chain, float[] out) {
    take(inputs, field, chain);
    for (int unit = 0; unit < out.length; unit++) {
      float apart = above.mean(unit) + below.mean(unit);
      out[unit] =
          ups[unit] * above.variance(unit)
              + downs[unit] * below.variance(unit)
              + ups[unit] * downs[unit] * apart * apart;
    }
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    take(inputs, field, chain);
    double exponents = 0;
    for (int unit = 0; unit < units().size(); unit++) {
      exponents += Math.max(above.tails.exponents()[unit], below.tails.exponents()[unit]);
    }
    return exponents + LogProduct.of(totals, units().size());
  }
}
