package io.leancd.core.internal.units;

import io.leancd.api.HiddenType;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.LogProduct;
import java.util.Optional;

/** Gaussian units that are cut off below zero. */
final class ReluLayer extends HiddenLayer {
  private final HalfLine above;

  ReluLayer(int size, float[][] potential) {
    super(HiddenType.RELU, size);
    above = new HalfLine(potential[0]);
  }

  @Override
  float lowest() {
    return 0;
  }

  @Override
  public String span() {
    return "a number of at least 0";
  }

  @Override
  public Optional<Float> centre() {
    return Optional.empty();
  }

  private void take(float[] inputs, Field field, int chain) {
    field.of(chain, inputs, scratch());
    above.take(scratch(), field.temperature());
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    take(inputs, field, chain);
    above.draw(key, units().size(), to.values()[chain]);
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    take(inputs, field, chain);
    for (int unit = 0; unit < out.length; unit++) {
      out[unit] = above.mean(unit);
    }
  }

  @Override
  void moments(float[] inputs, Field field, int chain, float[] means, float[][] slopes) {
    mean(inputs, field, chain, means);
    for (int unit = 0; unit < means.length; unit++) {
      slopes[0][unit] = -above.meanSquare(unit) / 2;
    }
  }

  @Override
  public void variance(float[] inputs, Field field, int chain, float[] out) {
    take(inputs, field, chain);
    for (int unit = 0; unit < out.length; unit++) {
      out[unit] = above.variance(unit);
    }
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    take(inputs, field, chain);
    float[] masses = scratch();
    double exponents = 0;
    for (int unit = 0; unit < units().size(); unit++) {
      masses[unit] = above.mass(unit);
      exponents += above.tails.exponents()[unit];
    }
    return exponents + LogProduct.of(masses, units().size());
  }
}
