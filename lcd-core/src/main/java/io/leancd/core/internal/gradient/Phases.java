package io.leancd.core.internal.gradient;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.statistics.Statistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Finds the two phases of the gradient, for each weight matrix of a stage from the bottom up. */
public interface Phases {
  /** Fills {@link #data} and {@link #model}. */
  void estimate(Batch batch);

  Statistics data(int layer);

  Statistics model(int layer);

  /** Names whatever it keeps between updates. */
  void describe(SavedState saved);

  /** As {@link GradientEstimator#endEpoch}. */
  default Map<String, Double> endEpoch() {
    return Map.of();
  }

  /** As {@link GradientEstimator#fittedSteps}. */
  default Optional<Integer> fittedSteps() {
    return Optional.empty();
  }

  /** The parameters to go back to, if the last {@link #estimate} gave those and no statistics. */
  default Optional<Parameters> reverted() {
    return Optional.empty();
  }

  /** As {@link GradientEstimator#rateShare}. */
  default double rateShare() {
    return 1;
  }

  /** As {@link GradientEstimator#logZ}. */
  default OptionalDouble logZ() {
    return OptionalDouble.empty();
  }

  /** As {@link Model#ladder}. */
  default List<Rbm> ladder() {
    return List.of();
  }

  /** As {@link Model#equilibrium}. */
  default Optional<DataSet> equilibrium() {
    return Optional.empty();
  }
}
