package io.leancd.pdp.internal;

import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.CostModel.Strategy;
import io.leancd.api.spi.FilteringHalfStep;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.SharedBounds;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Workload;

/**
 * Expects bounds to decide the share that they did when last tried. While they lose, it tries them
 * ever more rarely, and only if perfect bounds would win.
 */
final class CombinedStep extends FilteringHalfStep {
  private static final int FIRST_PROBE = 64;
  private static final int PROBE_BACK_OFF = 4;

  private final RoundedWeights weights;
  private final PartialSums partial;
  private final CostModel.Costs costs;
  private final Workload step;
  private long steps;
  private long nextProbe = FIRST_PROBE;

  // How many chains' steps share one preparation of the bounds.
  private long version;
  private long sinceUpdate;
  private long inLastUpdate;

  CombinedStep(Projection projection, SharedBounds bounds, CostModel.Costs costs) {
    super(projection, bounds);
    this.weights = projection.weights();
    this.partial = new PartialSums(projection, true);
    this.costs = costs;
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
  protected boolean triesBounds(States states) {
    if (version != weights.version()) {
      version = weights.version();
      inLastUpdate = sinceUpdate;
      sinceUpdate = 0;
    }
    sinceUpdate += states.chains();
    if (states.isReal()) {
      step.fromReal();
    } else {
      partial.describe(states, step);
    }
    if (steps++ == 0 || boundsWin(lastDecided())) {
      return true;
    }
    if (steps < nextProbe) {
      return false;
    }
    nextProbe = PROBE_BACK_OFF * steps;
    return boundsWin(1);
  }

  private boolean boundsWin(double decided) {
    step.withBounds(decided, 1.0 / Math.max(sinceUpdate, inLastUpdate));
    return costs.of(Strategy.BOUNDS_THEN_PARTIAL, step) < costs.of(Strategy.PARTIAL, step);
  }
}
