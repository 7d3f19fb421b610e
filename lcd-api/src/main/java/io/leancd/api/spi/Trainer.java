package io.leancd.api.spi;

import io.leancd.api.Model;

/** Turns data and settings into a model. */
public interface Trainer extends Plugin {
  /** The same data, settings and seed must give the same bits. */
  Model train(TrainingJob job);
}
