package io.leancd.core.internal.adaptive;

import io.leancd.api.spi.CostModel.Costs;
import io.leancd.api.spi.CostModel.Strategy;
import io.leancd.api.spi.Workload;
import java.util.Locale;

/** The samplers whose cost can be predicted. Of two that cost the same, the earlier is taken. */
enum Candidate {
  PLAIN,
  PDP,
  BOUND,
  COMBINED;

  String samplerName() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean usesBounds() {
    return this == BOUND || this == COMBINED;
  }

  /** The cost of a half step that must find every input. */
  double exactCost(Costs costs, Workload step) {
    return costs.of(this == PDP || this == COMBINED ? Strategy.PARTIAL : Strategy.DENSE, step);
  }

  /** The cost of a half step that need only decide its units. */
  double decidingCost(Costs costs, Workload step) {
    return switch (this) {
      case PLAIN, PDP -> exactCost(costs, step);
      case BOUND -> costs.of(Strategy.BOUNDS_THEN_DENSE, step);
      case COMBINED ->
          Math.min(exactCost(costs, step), costs.of(Strategy.BOUNDS_THEN_PARTIAL, step));
    };
  }
}
