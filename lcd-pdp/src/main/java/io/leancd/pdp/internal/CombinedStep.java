package io.leancd.pdp.internal;

import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.CostModel.Strategy;
import io.leancd.api.spi.FilteringHalfStep;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.SharedBounds;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Thresholds;
import io.leancd.api.spi.Workload;

/**
 * Expects bounds to decide the share that they did when last tried. They only loosen as weights
 * grow, so once they have lost they get no further trial.
 */
final class CombinedStep extends FilteringHalfStep {

  private final RoundedWeights weights;
  private final PartialSums partial;
  private final CostModel.Costs costs;
  private final Workload step;
  private final boolean isWeightSum;
  private double guess = Double.NaN;

  CombinedStep(
      Projection projection, SharedBounds bounds, CostModel.Costs costs, boolean isWeightSum) {
    super(projection, bounds);
    this.weights = projection.weights();
    this.partial = new PartialSums(projection, true);
    this.costs = costs;
    this.isWeightSum = isWeightSum;
    this.step = new Workload(weights.inputs(), weights.outputs());
  }

  @Override
  protected void sum(States states, int[][] sums) {
    partial.sum(states, sums);
  }

  @Override
  protected void sumOpen(States states, long[][] open, int[][] sums) {
    partial.sumOpen(states, open, sums);
  }

  @Override
  protected boolean triesBounds(States states, Thresholds thresholds) {
    if (states.isReal()) {
      step.fromReal();
    } else {
      partial.describe(states, step);
    }
    if (!Double.isNaN(lastDecided())) {
      return boundsWin(lastDecided());
    }
    // Only a trial shows what another bound decides.
    return !isWeightSum || boundsWin(guess(thresholds));
  }

  /**
   * What weight sums would decide if all units were like the first, and all chains too. A trial
   * would compile their code ahead of the kernels, which made a first epoch 5% slower.
   */
  private double guess(Thresholds thresholds) {
    if (Double.isNaN(guess)) {
      int[] column = new int[weights.inputs()];
      weights.copyColumn(0, column);
      int magnitudes = 0;
      for (int weight : column) {
        magnitudes += Math.abs(weight);
      }
      float reach = weights.input(magnitudes) / 2;
      float[] drawn = thresholds.of(0);
      int beyond = 0;
      for (int unit = 0; unit < weights.outputs(); unit++) {
        beyond += Math.abs(drawn[unit]) > reach ? 1 : 0;
      }
      guess = (double) beyond / weights.outputs();
    }
    return guess;
  }

  private boolean boundsWin(double decided) {
    step.withBounds(decided, shareOfPreparation());
    return costs.of(Strategy.BOUNDS_THEN_PARTIAL, step) < costs.of(Strategy.PARTIAL, step);
  }
}
