package io.leancd.core.internal.adaptive;

import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Workload;
import io.leancd.core.internal.kernel.KernelCosts;

/**
 * Processor cycles at this machine's vector width. Whole rows are added many lanes at a time, while
 * bounds and the units that they leave open are taken one by one, so bounds must decide far more
 * than a count of operations suggests.
 */
public final class MachineCosts implements CostModel {
  private static final double PREPARE_PER_WEIGHT = 6;
  private static final double BOUND_PER_OUTPUT = 5;
  private static final double BOUND_PER_REAL_INPUT = 4;

  // Bookkeeping for each chain, which outweighs all the sums of a model as small as 8 × 25.
  private static final double PARTIAL_PER_CHAIN = 100;
  private static final double BOUND_PER_CHAIN = 150;

  @Override
  public String name() {
    return "machine";
  }

  @Override
  public String summary() {
    return "Estimates processor cycles at this machine's vector width.";
  }

  @Override
  public Costs start(PluginContext context) {
    return MachineCosts::cycles;
  }

  private static double cycles(Strategy strategy, Workload step) {
    double dense = KernelCosts.dense(step.inputs(), step.outputs(), step.isReal());
    double partial =
        step.isReal() ? dense : PARTIAL_PER_CHAIN + KernelCosts.rows(step.rows(), step.outputs());
    return switch (strategy) {
      case DENSE -> dense;
      case PARTIAL -> partial;
      case BOUNDS_THEN_DENSE -> bounding(step) + Math.min(dense, oneByOne(step, 0));
      case BOUNDS_THEN_PARTIAL -> bounding(step) + Math.min(partial, oneByOne(step, step.known()));
    };
  }

  private static double bounding(Workload step) {
    return BOUND_PER_CHAIN
        + (PREPARE_PER_WEIGHT * step.preparations() * step.inputs() + BOUND_PER_OUTPUT)
            * step.outputs()
        + (step.isReal() ? BOUND_PER_REAL_INPUT * step.inputs() : 0);
  }

  private static double oneByOne(Workload step, double known) {
    double open = (1 - step.decided()) * step.outputs();
    return KernelCosts.chosenRows(open * known, step.flips())
        + KernelCosts.chosen(open * (1 - known), step.inputs(), step.isReal());
  }
}
