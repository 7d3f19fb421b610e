package io.leancd.core.internal.model;

import io.leancd.api.spi.States;

/** One direction of a weight matrix, for one block on one thread. */
@FunctionalInterface
public interface LayerInputs {
  /** Each chain's padded inputs, without bias or gain, valid until the next call. */
  float[][] inputs(States from);
}
