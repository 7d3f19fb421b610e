package io.leancd.core.internal.statistics;

import io.leancd.core.internal.gibbs.Weights;

/** One phase of the gradient: the means of v, h and v hᵀ under the data or under the model. */
public interface Statistics {
  /** The padded mean of h. */
  float[] hiddenMean();

  /** The padded means of the slopes in the hidden units' potential. */
  float[][] potentialSlopes();

  /**
   * For one group of {@link Weights#GROUP} visible units, adds {@code factor} times the mean of v
   * hᵀ to the gradient's rows, and writes the mean of v. Threads may do different groups at once.
   *
   * @param visibleMean for the group's units alone, like {@code gradient}
   * @param thread the number of the calling thread
   */
  void addGroup(int group, float factor, float[][] gradient, float[] visibleMean, int thread);

  /** The mean of one real visible unit's square, which only statistics of real rows have. */
  default double meanSquare(int unit) {
    throw new UnsupportedOperationException();
  }

  /** Rough processor cycles of all groups together, to decide on threads. */
  double cycles();
}
