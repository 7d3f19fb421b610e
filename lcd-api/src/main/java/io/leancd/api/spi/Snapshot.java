package io.leancd.api.spi;

import io.leancd.api.Rbm;

/** The parameters of a {@link TrainingLayer} as they once were. Only the engine implements this. */
public interface Snapshot {
  /** Copies the parameters as they are now. */
  void take();

  Rbm rbm();
}
