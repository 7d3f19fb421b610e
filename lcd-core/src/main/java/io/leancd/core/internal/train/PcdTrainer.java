package io.leancd.core.internal.train;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.core.internal.engine.Machine;
import java.util.List;

/** The trainer of {@link PersistentDivergence}. */
public final class PcdTrainer extends RbmTrainer {
  private static final Setting<Boolean> RESTART =
      Setting.flag("pcd.restart", "Start the chains from noise at every update").orElse(false);

  @Override
  public String name() {
    return "pcd";
  }

  @Override
  public String summary() {
    return "Persistent contrastive divergence: k more Gibbs steps of chains that live on.";
  }

  @Override
  protected List<Setting<?>> ownSettings() {
    return List.of(RESTART);
  }

  @Override
  protected GradientEstimator estimator(LayerTask task, Machine machine) {
    Settings settings = task.settings();
    int chains = settings.find(TrainingSettings.CHAINS).orElse(task.batchSize());
    return new PersistentDivergence(
        task, machine, settings.get(TrainingSettings.K), chains, settings.get(RESTART));
  }
}
