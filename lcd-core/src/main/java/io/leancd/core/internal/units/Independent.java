package io.leancd.core.internal.units;

import io.leancd.api.Units;
import io.leancd.api.spi.States;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Visible columns that are independent of each other: the model that any other has to beat. For one
 * thread.
 */
public final class Independent {
  private final VisibleLayer layer;
  private final float[] bias;
  private final double logZ;
  private @Nullable ToDoubleFunction<float[]> ofKnownCells;

  /** With about the means that were seen in so many rows. */
  public Independent(Units units, double[] means, int rows) {
    this(units, biasFor(units, means, rows));
  }

  private static float[] biasFor(Units units, double[] means, int rows) {
    float[] bias = new float[States.padded(units.size())];
    VisibleLayer.of(units).biasFor(means, rows, bias);
    return bias;
  }

  /** Keeps padded biases. */
  public Independent(Units units, float[] bias) {
    layer = VisibleLayer.of(units);
    this.bias = bias;
    logZ = layer.logPartition(bias);
  }

  /** That of the cells which are not NaN. */
  public double logProbabilityOfKnown(float[] cells) {
    if (ofKnownCells == null) {
      ofKnownCells = layer.ofKnownCells(bias);
    }
    return ofKnownCells.applyAsDouble(cells);
  }

  public double logProbability(States states, int chain) {
    return layer.logWeight(states, chain, bias) - logZ;
  }
}
