package io.leancd.core.internal.adaptive;

import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Workload;

/** The operation counts of sections 3.1.3 and 3.2 of the paper. */
public final class PaperCosts implements CostModel {
  @Override
  public String name() {
    return "paper";
  }

  @Override
  public String summary() {
    return "Counts operations as the LCD paper does, each at the same price.";
  }

  @Override
  public Costs start(PluginContext context) {
    return PaperCosts::operations;
  }

  private static double operations(Strategy strategy, Workload step) {
    double n = step.inputs();
    double m = step.outputs();
    double listing = step.isReal() ? 0 : n;
    double bounding = step.preparations() * m * n + m + (step.isReal() ? n : 0);
    double open = (1 - step.decided()) * m;
    return switch (strategy) {
      case DENSE -> m * n;
      case PARTIAL -> listing + step.rows() * m;
      case BOUNDS_THEN_DENSE -> bounding + open * n;
      case BOUNDS_THEN_PARTIAL ->
          bounding + listing + open * (step.known() * step.flips() + (1 - step.known()) * n);
    };
  }
}
