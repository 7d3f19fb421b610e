package io.leancd.core.internal.units;

import io.leancd.api.Units;
import io.leancd.api.spi.States;
import org.jspecify.annotations.Nullable;

/**
 * Visible columns that are independent of each other: the model that any other has to beat. For one
 * thread.
 */
public final class Independent {
  private final Layer layer;
  private final float[] bias;
  private final double logZ;
  private float @Nullable [] slopes;
  private float[] offsets = {};

  /** With about the means that were seen in so many rows. */
  public Independent(Units units, double[] means, int rows) {
    this(units, biasFor(units, means, rows));
  }

  private static float[] biasFor(Units units, double[] means, int rows) {
    float[] bias = new float[States.padded(units.size())];
    Layer.of(units).biasFor(means, rows, bias);
    return bias;
  }

  /** Keeps padded biases. */
  public Independent(Units units, float[] bias) {
    layer = Layer.of(units);
    this.bias = bias;
    logZ = layer.logPartition(bias);
  }

  /** That of the cells which are not NaN, up to a term that the biases do not change. */
  public double logProbabilityOfKnown(float[] cells) {
    if (slopes == null) {
      slopes = new float[bias.length];
      offsets = new float[bias.length];
      layer.logTerms(bias, slopes, offsets);
    }
    double sum = 0;
    for (int unit = 0; unit < cells.length; unit++) {
      sum += Float.isNaN(cells[unit]) ? 0 : cells[unit] * slopes[unit] + offsets[unit];
    }
    return sum;
  }

  public double logProbability(States states, int chain) {
    return layer.logWeight(states, chain, bias) - logZ;
  }
}
