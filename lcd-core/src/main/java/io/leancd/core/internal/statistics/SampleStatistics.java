package io.leancd.core.internal.statistics;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;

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

  /** Room for {@code capacity} chains. Sums are whole numbers if both layers allow. */
  public static SampleStatistics of(boolean realStates, int capacity, Parameters layer) {
    int visible = layer.visible().size();
    return realStates || layer.hidden().isContinuous()
        ? new RealStatistics(capacity, visible, layer.hiddenSize())
        : new BinaryStatistics(capacity, visible, layer.hiddenSize());
  }

  public final void begin(int count) {
    chains = count;
  }

  /**
   * Records a copy of one chain.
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
