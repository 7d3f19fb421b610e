package io.leancd.core.internal.units;
import io.leancd.api.spi.States;
import io.leancd.api.Units;

/** Visible columns that are independent of each other: the model that any other has to beat. For one thread. */
public final class Independent {
  private final Layer layer;
  private final float[] bias;
  private final double logZ;

  /** With about the means that were seen in so many rows. */
  public Independent(Units units, double[] means, int rows) {
    layer = Layer.of(units);
    bias = new float[States.padded(units.size())];
    layer.biasFor(means, rows, bias);
    logZ = layer.logPartition(bias);
  }

  public double logProbability(States states, int chain) { return layer.logWeight(states, chain, bias) - logZ; }
}
