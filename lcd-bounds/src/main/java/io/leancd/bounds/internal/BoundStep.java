package io.leancd.bounds.internal;

import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.CostModel.Strategy;
import io.leancd.api.spi.FilteringHalfStep;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.SharedBounds;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Thresholds;
import io.leancd.api.spi.Workload;

/** Uses bounds unless they clearly lose time, and then only samples what they would decide. */
final class BoundStep extends FilteringHalfStep {
  private static final double TOLERATED_COST = 1.05;

  /** Trials go by the version of the weights, so that all blocks share one preparation. */
  private static final int UPDATES_BETWEEN_TRIALS = 64;

  private final Projection projection;
  private final RoundedWeights weights;
  private final CostModel.Costs costs;
  private final boolean always;
  private final Workload step;
  private long triedVersion = -1;

  BoundStep(Projection projection, SharedBounds bounds, CostModel.Costs costs, boolean always) {
    super(projection, bounds);
    this.projection = projection;
    this.weights = projection.weights();
    this.costs = costs;
    this.always = always;
    this.step = new Workload(weights.inputs(), weights.outputs());
  }

  @Override
  protected void sum(States states, int[][] sums) {
    projection.denseSums(states, sums);
  }

  @Override
  protected void sumOpen(States states, long[][] open, int[][] sums) {
    projection.denseSums(states, open, sums);
  }

  @Override
  protected boolean triesBounds(States states, Thresholds thresholds) {
    long version = weights.version();
    if (Double.isNaN(lastDecided())
        || (version % UPDATES_BETWEEN_TRIALS == 0 && version != triedVersion)) {
      triedVersion = version;
      return true;
    }
    if (states.isReal()) {
      step.fromReal();
    } else {
      step.fromBinary(weights.inputs(), weights.inputs(), 0);
    }
    step.withBounds(lastDecided(), shareOfPreparation());
    return always
        || costs.of(Strategy.BOUNDS_THEN_DENSE, step)
            < TOLERATED_COST * costs.of(Strategy.DENSE, step);
  }
}
