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

/**
 * Uses bounds wherever they gain time. Where they lose it, they get an allowance, which keeps the
 * share that they decide known.
 */
final class BoundStep extends FilteringHalfStep {
  /** The share of a dense step that bounds may lose. */
  private static final double ALLOWANCE = 0.03;

  /** The multiply-adds that they may lose besides: a few milliseconds. */
  private static final double FIRST_ALLOWANCE = 5e7;

  private final Projection projection;
  private final RoundedWeights weights;
  private final CostModel.Costs costs;
  private final boolean always;
  private final Workload step;

  /** In dense steps of one chain. */
  private double allowance;

  private long triedVersion = -1;

  BoundStep(Projection projection, SharedBounds bounds, CostModel.Costs costs, boolean always) {
    super(projection, bounds);
    this.projection = projection;
    this.weights = projection.weights();
    this.costs = costs;
    this.always = always;
    this.step = new Workload(weights.inputs(), weights.outputs());
    allowance =
        FIRST_ALLOWANCE / States.padded(weights.inputs()) / States.padded(weights.outputs());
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
    if (always || Double.isNaN(lastDecided()) || loss(states, shareOfPreparation()) <= 0) {
      return true;
    }
    allowance += ALLOWANCE * states.chains();
    if (allowance <= 0) {
      return false;
    }
    double preparations = triedVersion == weights.version() ? 0 : 1.0 / states.chains();
    triedVersion = weights.version();
    allowance -= loss(states, preparations) * states.chains();
    return true;
  }

  /** What bounds would add to a dense step, as a share of it. */
  private double loss(States states, double preparations) {
    if (states.isReal()) {
      step.fromReal();
    } else {
      step.fromBinary(weights.inputs(), weights.inputs(), 0);
    }
    step.withBounds(lastDecided(), preparations);
    double dense = Math.max(Double.MIN_NORMAL, costs.of(Strategy.DENSE, step));
    return costs.of(Strategy.BOUNDS_THEN_DENSE, step) / dense - 1;
  }
}
