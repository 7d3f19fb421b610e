package io.leancd.api.spi;

import io.leancd.api.DataSet;
import io.leancd.api.Metrics;
import io.leancd.api.Model;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A {@link GradientTrainer} at work on one layer. It is called on one thread at a time, and for the
 * same bits takes its random numbers from {@link TrainingLayer#uniform} alone.
 */
@FunctionalInterface
public interface GradientEstimator {
  /**
   * Finds the model's statistics for one update, and gives them by one call of {@link
   * GibbsChains#record} or {@link TrainingLayer#recordExactly}; or calls {@link
   * TrainingLayer#revert}.
   *
   * @param update the number of updates before this one
   */
  void estimate(long update);

  /**
   * Figures of its own for the report of the epoch that has just ended. One that is not finite, or
   * has a name of {@link Metrics}, is left out.
   */
  default Map<String, Double> endEpoch() {
    return Map.of();
  }

  /**
   * Whatever it remembers between updates, for a checkpoint. Chains and snapshots are saved for it.
   */
  default double[] state() {
    return new double[0];
  }

  /** Takes back what {@link #state} gave, unless that was empty. */
  default void restore(double[] state) {}

  /** The {@link Model#fittedSteps} of the RBM that it trains. */
  default Optional<Integer> fittedSteps() {
    return Optional.empty();
  }

  /** The share, from 0 to 1, of the step size policy's rate by which this update should move. */
  default double rateShare() {
    return 1;
  }

  /**
   * Log Z of the parameters as they are now, if it knows that: the learning curve is then a
   * likelihood. This is asked between updates, where it may read its chains' free energies but not
   * move them.
   */
  default OptionalDouble logZ() {
    return OptionalDouble.empty();
  }

  /**
   * Samples for {@link Model#equilibrium}, if it has any. This is asked between updates, as {@link
   * #logZ} is.
   */
  default Optional<DataSet> equilibrium() {
    return Optional.empty();
  }
}
