package io.leancd.core.internal.train;

import io.leancd.core.internal.io.Snapshot;

/** Finds the two phases of the gradient for a batch. This is all in which RBM trainers differ. */
public interface GradientEstimator {
  /** Fills {@link #data} and {@link #model}. */
  void estimate(Batch batch);

  Statistics data();

  Statistics model();

  /** Names whatever it keeps between updates. */
  default void describe(Snapshot snapshot) {}
}
