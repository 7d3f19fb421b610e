package io.leancd.core.internal.statistics;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.units.HiddenMoments;
import java.util.Arrays;

/**
 * Statistics of chains or rows: each gives its visible states and its hidden means.
 *
 * <p>Call {@link #begin}, then {@link #record} for each chain from any threads, then {@link #end}.
 */
public abstract class SampleStatistics implements Statistics {

  final float[] hiddenMean;
  final int visibleUnits;
  int chains;
  private final float[][] potentialSlopes;

  /** By chain, so that the threads do not decide the order of their sum. */
  private final float[][][] chainSlopes;

  SampleStatistics(int capacity, Parameters layer) {
    hiddenMean = new float[layer.hiddenBias().length];
    visibleUnits = layer.visible().size();
    potentialSlopes = new float[layer.potential().length][hiddenMean.length];
    chainSlopes = new float[potentialSlopes.length][capacity][hiddenMean.length];
  }

  /** Room for {@code capacity} chains. Sums are whole numbers if the visible states are bits. */
  public static SampleStatistics of(boolean realStates, int capacity, Parameters layer) {
    return realStates ? new RealStatistics(capacity, layer) : new BinaryStatistics(capacity, layer);
  }

  public final void begin(int count) {
    chains = count;
  }

  /**
   * Records a copy of one chain.
   *
   * @param first the number of the block's first chain
   * @param hidden means, padded with zeros; they may be overwritten
   */
  public abstract void record(States visible, int chain, int first, float[] hidden);

  /** The same under hidden units that may have a potential. */
  public final void record(States visible, int chain, int first, HiddenMoments hidden) {
    for (int row = 0; row < chainSlopes.length; row++) {
      System.arraycopy(
          hidden.slopes()[row], 0, chainSlopes[row][first + chain], 0, hiddenMean.length);
    }
    record(visible, chain, first, hidden.means());
  }

  /** Makes the sums that need all chains. */
  public final void end() {
    for (int row = 0; row < potentialSlopes.length; row++) {
      float[] mean = potentialSlopes[row];
      Arrays.fill(mean, 0);
      for (int chain = 0; chain < chains; chain++) {
        Kernels.FLOATS.multiplyAdd(1f / chains, chainSlopes[row][chain], mean, mean, mean.length);
      }
    }
    sumHidden();
  }

  abstract void sumHidden();

  @Override
  public final float[][] potentialSlopes() {
    return potentialSlopes;
  }

  @Override
  public final float[] hiddenMean() {
    return hiddenMean;
  }

  /** The units in a group: fewer in the last. */
  final int unitsIn(int group) {
    return Math.min(Weights.GROUP, visibleUnits - group * Weights.GROUP);
  }
}
