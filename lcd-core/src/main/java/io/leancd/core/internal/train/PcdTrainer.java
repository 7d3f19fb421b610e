package io.leancd.core.internal.train;

import com.fasterxml.jackson.core.type.TypeReference;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.io.Json;
import java.util.List;
import java.util.Map;

/** The trainer of {@link PersistentDivergence}. */
public final class PcdTrainer extends RbmTrainer {
  private static final Setting<Boolean> RESTART =
      Setting.flag("pcd.restart", "Start the chains from noise at every update").orElse(false);

  /** Whether a model's record of its training says that the chains restarted at every update. */
  public static boolean restarted(Model model) {
    Map<String, Object> trained =
        Json.read(model.metadata().getOrDefault("settings", "{}"), new TypeReference<>() {});
    return Settings.of(trained).get(RESTART);
  }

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
