package io.leancd.dbn.internal;

import io.leancd.api.spi.States;

/** One direction of a weight matrix, for one block on one thread. */
@FunctionalInterface
interface Product {
  /** Each chain's padded inputs, without bias or gain, valid until the next call. */
  float[][] inputs(States from);
}
