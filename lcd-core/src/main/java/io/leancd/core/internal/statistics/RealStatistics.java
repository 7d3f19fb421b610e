package io.leancd.core.internal.statistics;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.kernel.FloatMatrix;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.threads.PerThread;
import io.leancd.core.internal.units.ChainStates;
import java.util.Arrays;

/** Statistics of real states, as a dense product whose sums run over the chains in order. */
final class RealStatistics extends SampleStatistics {
  private final float[][] states;
  private final FloatMatrix probabilities;
  private final float[][] total;
  private final float[][] ones;
  private final PerThread<Scratch> scratch = new PerThread<>(Scratch::new);

  RealStatistics(int capacity, Parameters layer) {
    super(capacity, layer);
    states = new float[capacity][visibleUnits];
    probabilities = new FloatMatrix(capacity, layer.hiddenSize());
    total = new float[1][hiddenMean.length];
    ones = new float[1][capacity];
    Arrays.fill(ones[0], 1);
  }

  @Override
  public void record(States visible, int chain, int first, float[] hidden) {
    ChainStates.write(visible, chain, states[first + chain]);
    probabilities.setRow(first + chain, hidden);
  }

  @Override
  void sumHidden() {
    probabilities.product(ones, 1, chains, total);
    Arrays.fill(hiddenMean, 0);
    Kernels.FLOATS.multiplyAdd(
        (float) (1.0 / chains), total[0], hiddenMean, hiddenMean, hiddenMean.length);
  }

  @Override
  public void addGroup(
      int group, float factor, float[][] gradient, float[] visibleMean, int thread) {
    Scratch own = scratch.get(thread);
    int units = unitsIn(group);
    for (int unit = 0; unit < units; unit++) {
      float[] column = own.columns[unit];
      double sum = 0;
      for (int chain = 0; chain < chains; chain++) {
        column[chain] = states[chain][group * Weights.GROUP + unit];
        sum += column[chain];
      }
      visibleMean[unit] = (float) (sum / chains);
    }
    probabilities.product(own.columns, units, chains, own.sums);
    for (int unit = 0; unit < units; unit++) {
      Kernels.FLOATS.multiplyAdd(
          (float) ((double) factor / chains),
          own.sums[unit],
          gradient[unit],
          gradient[unit],
          hiddenMean.length);
    }
  }

  @Override
  public double meanSquare(int unit) {
    double sum = 0;
    for (int chain = 0; chain < chains; chain++) {
      sum += states[chain][unit] * states[chain][unit];
    }
    return sum / chains;
  }

  @Override
  public double cycles() {
    return (double) visibleUnits * hiddenMean.length * chains / Kernels.lanes();
  }

  private final class Scratch {
    final float[][] columns = new float[Weights.GROUP][states.length];
    final float[][] sums = new float[Weights.GROUP][hiddenMean.length];
  }
}
