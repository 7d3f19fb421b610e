package io.leancd.api.spi;

import io.leancd.api.Model;

/**
 * Earlier models of a training, which lead from independent columns to the model as it is. The
 * engine saves them in checkpoints and gives them to the trained {@link Model#ladder RBM}. Only the
 * engine implements this.
 */
public interface Ladder {
  /** The rungs. Rung 0 has no weights, and those of a model to start from follow it. */
  int size();

  /** Adds the parameters as they are now. */
  void add();

  /** Drops a rung other than 0. */
  void remove(int rung);
}
