package io.leancd.core.internal.train;

import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Weights;

/**
 * Statistics of chains or rows: each gives its visible states and its hidden probabilities.
 *
 * <p>Call {@link #begin}, then {@link #record} for each chain from any threads, then {@link #end}.
 */
public abstract class SampleStatistics implements Statistics {

  final float[] hiddenMean;
  final int visibleUnits;
  int chains;

  SampleStatistics(int visibleUnits, int hiddenUnits) {
    this.hiddenMean = new float[States.padded(hiddenUnits)];
    this.visibleUnits = visibleUnits;
  }

  /** Room for {@code capacity} chains whose visible states are real, or else binary. */
  public static SampleStatistics of(boolean real, int capacity, int visibleUnits, int hiddenUnits) {
    return real
        ? new RealStatistics(capacity, visibleUnits, hiddenUnits)
        : new BinaryStatistics(capacity, visibleUnits, hiddenUnits);
  }

  public final void begin(int count) {
    chains = count;
  }

  /**
   * Records one chain. Its states must stay as they are until the update is done.
   *
   * @param first the number of the block's first chain
   * @param hidden probabilities, padded with zeros; they may be overwritten
   */
  public abstract void record(States visible, int chain, int first, float[] hidden);

  /** Makes the sums that need all chains. */
  public abstract void end();

  @Override
  public final float[] hiddenMean() {
    return hiddenMean;
  }

  /** The units in a group: fewer in the last. */
  final int unitsIn(int group) {
    return Math.min(Weights.GROUP, visibleUnits - group * Weights.GROUP);
  }
}
