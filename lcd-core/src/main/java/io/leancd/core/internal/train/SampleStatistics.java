package io.leancd.core.internal.train;

import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Weights;
import java.util.Arrays;

/**
 * Statistics of chains or rows: each gives its visible states and its hidden probabilities.
 *
 * <p>Call {@link #begin}, then {@link #record} for each chain from any threads, then {@link #end}.
 */
public abstract class SampleStatistics implements Statistics {
  /** Each chain's weight, over the largest. */
  final float[] weights;

  final float[] hiddenMean;
  final int visibleUnits;
  int chains;
  double totalWeight;

  SampleStatistics(int capacity, int visibleUnits, int hiddenUnits) {
    this.weights = new float[capacity];
    this.hiddenMean = new float[States.padded(hiddenUnits)];
    this.visibleUnits = visibleUnits;
  }

  /** Room for {@code capacity} chains whose visible states are real, or else binary. */
  public static SampleStatistics of(boolean real, int capacity, int visibleUnits, int hiddenUnits) {
    return real
        ? new RealStatistics(capacity, visibleUnits, hiddenUnits)
        : new BinaryStatistics(capacity, visibleUnits, hiddenUnits);
  }

  /** Begins with chains that all count the same. */
  public final void begin(int count) {
    chains = count;
    Arrays.fill(weights, 1);
    totalWeight = count;
  }

  /** Begins with one chain for each row of a batch, counting as the row does. */
  public final void begin(Feed feed, Batch batch) {
    chains = batch.size();
    double largest = 0;
    for (int chain = 0; chain < chains; chain++) {
      largest = Math.max(largest, feed.weight(batch.row(chain)));
    }
    totalWeight = 0;
    for (int chain = 0; chain < chains; chain++) {
      weights[chain] = (float) (feed.weight(batch.row(chain)) / largest);
      totalWeight += weights[chain];
    }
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
