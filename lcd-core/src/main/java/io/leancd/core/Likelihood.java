package io.leancd.core;

import java.util.OptionalDouble;

/** How probable some rows are under a model. Immutable. Only LCD implements this. */
public interface Likelihood {
  /**
   * The weighted mean over the rows of {@code log P(v)}, or for Gaussian units of the log density.
   * Its interval holds the uncertainty of log Z and of a deep belief network's draws, not that of
   * the choice of rows.
   */
  Estimate perRow();

  /** The log partition function that went into it: for a deep belief network, its top RBM's. */
  Estimate logZ();

  /** The standard error that comes from having these rows and not others; none for one row. */
  OptionalDouble rowsStandardError();

  /** Whether this is a variational lower bound, as it is for a stack of layers. */
  boolean isLowerBound();
}
