package io.leancd.core.internal.random;

/** What a draw is for. The order is part of every address, so add new purposes at the end. */
public enum Purpose {
  INITIAL_WEIGHTS,
  SHUFFLE,
  TRAINING_CHAIN,
  CHAIN_START,
  SLOPE_PROBE,
  STACK_FEED,
  MONITORING,
  ANNEALING,
  REVERSE_ANNEALING,
  SAMPLING,
  IMPUTATION,
  CHAIN_RENEWAL,
  ESTIMATOR,
  PROBE,
  CLUSTERING,
  TEMPERING,
  CHECK,
  GAPS,
  TUNING,
  REDRAW
}
