package io.leancd.api.spi;

import java.util.Optional;

/** A {@link Sampler} at work on one weight matrix. It is called on one thread at a time. */
@FunctionalInterface
public interface Sampling {
  /** The half step of one block of chains in one direction. Blocks run on different threads. */
  HalfStep open(Projection projection);

  /** Called while no half step runs: before each update, or each few steps of a long chain. */
  default void review() {}

  /** The name of the sampler that now does the work, if this one hands it to another. */
  default Optional<String> delegate() {
    return Optional.empty();
  }
}
