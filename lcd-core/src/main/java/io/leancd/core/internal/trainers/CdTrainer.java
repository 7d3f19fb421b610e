package io.leancd.core.internal.trainers;

import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.TrainingLayer;

/** CD-k (Hinton 2002): each row starts a chain, whose state after k steps stands for the model. */
public final class CdTrainer implements GradientTrainer {
  @Override
  public String name() {
    return "cd";
  }

  @Override
  public String summary() {
    return "Contrastive divergence: k Gibbs steps from each row.";
  }

  @Override
  public GradientEstimator start(TrainingLayer layer) {
    return fromEachRow(layer, layer.settings().get(TrainingSettings.K));
  }

  static GradientEstimator fromEachRow(TrainingLayer layer, int steps) {
    GibbsChains chains = layer.batchChains(steps);
    return update -> {
      chains.step(steps);
      chains.record();
    };
  }
}
