package io.leancd.api.spi;

/**
 * Predicts what a half step would cost by each strategy. The sampler {@code combined} asks at every
 * step, and {@code adaptive} between updates. The answers change a run's time, never its result.
 */
public interface CostModel extends Plugin {
  /** Begins work on one weight matrix. */
  Costs start(PluginContext context);

  /** The ways to do a half step. */
  enum Strategy {
    /** Every output's full sum. */
    DENSE,
    /** The partial dot product for every output; from real states, the same as {@link #DENSE}. */
    PARTIAL,
    /** Bounds, and the full sum of each output that they leave open. */
    BOUNDS_THEN_DENSE,
    /** Bounds, and the partial dot product of each open output whose last sum is known. */
    BOUNDS_THEN_PARTIAL
  }

  /** The model at work. Several threads call it at once, and it should not allocate. */
  @FunctionalInterface
  interface Costs {
    /** The cost of one chain's half step: finite, not negative, in any one unit. */
    double of(Strategy strategy, Workload step);
  }
}
