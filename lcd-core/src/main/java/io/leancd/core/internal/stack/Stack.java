package io.leancd.core.internal.stack;

import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.ModelChains;
import io.leancd.core.internal.likelihood.Density;

/**
 * A trained model of two or more layers. Its blocks are opened before the threads start, and each
 * serves one thread at a time.
 */
public interface Stack extends ModelChains.Source {
  /** A block for at most {@code capacity} rows. */
  Recognition recognition(int capacity);

  /** The variational bound on each row's probability, and the partition function that it needs. */
  Density density();

  /** Infers the hidden layers from the visible one. */
  @FunctionalInterface
  interface Recognition {
    /**
     * Each row's padded probabilities in one hidden layer, from 0, valid until the next call. A
     * row's result does not depend on the other rows.
     */
    float[][] probabilities(States visible, int layer);
  }
}
