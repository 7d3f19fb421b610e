package io.leancd.core.internal.train;

import io.leancd.api.TrainingSettings;
import io.leancd.core.internal.engine.Machine;

/** The trainer of {@link ContrastiveDivergence}. */
public final class CdTrainer extends RbmTrainer {
  @Override
  public String name() {
    return "cd";
  }

  @Override
  public String summary() {
    return "Contrastive divergence: k Gibbs steps from each row.";
  }

  @Override
  protected GradientEstimator estimator(LayerTask task, Machine machine) {
    return new ContrastiveDivergence(task, machine, task.settings().get(TrainingSettings.K));
  }
}
