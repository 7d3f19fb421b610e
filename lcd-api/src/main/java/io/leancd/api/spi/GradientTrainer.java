package io.leancd.api.spi;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;

/**
 * A trainer that only says how the model's side of the gradient is found. The engine does the rest:
 * the data's side, centring, penalties, optimizer, step size, monitoring, early stopping,
 * checkpoints and threads. Such a trainer can also train a layer of a stack, start from a model,
 * and be fed batch by batch.
 */
public interface GradientTrainer extends Trainer {
  /** Begins the training of one layer. Make all chains and snapshots here. */
  GradientEstimator start(TrainingLayer layer);

  /** Refuses, by a {@link BadInputException} before any training, a layer that it cannot train. */
  default void check(LayerPlan layer) {}

  @Override
  default Model train(TrainingJob job) {
    return job.train(this);
  }
}
