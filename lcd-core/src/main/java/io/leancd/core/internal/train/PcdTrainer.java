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
import java.util.Optional;

/** The trainer of {@link PersistentDivergence}. */
public final class PcdTrainer extends RbmTrainer {
  private static final Setting<Boolean> RESTART =
      Setting.flag("pcd.restart", "Start the chains from noise at every update").orElse(false);

  private static final int LIFETIME_BY_DEFAULT = 200;
  private static final Setting<Integer> LIFETIME =
      Setting.integer(
          "pcd.lifetime",
          "Updates after which a chain begins again at a row; "
              + LIFETIME_BY_DEFAULT
              + " if no trainer is named, else endless",
          1,
          Integer.MAX_VALUE);

  /** Whoever names pcd gets the published method; whoever names no trainer, the safer one. */
  public static Settings withDefaultLifetime(Settings given) {
    return given.has(TrainingSettings.TRAINER) || given.has(LIFETIME) || given.get(RESTART)
        ? given
        : given.with(LIFETIME, LIFETIME_BY_DEFAULT);
  }

  /** The Gibbs steps of an RBM's chains, if its record says that they restarted at every update. */
  public static Optional<Integer> restartedSteps(Model model) {
    Map<String, Object> record =
        Json.read(model.metadata().getOrDefault("settings", "{}"), new TypeReference<>() {});
    Settings trained = LayerSettings.of(Settings.of(record), 0);
    return model.kind() == Model.Kind.RBM && trained.get(RESTART)
        ? Optional.of(trained.get(TrainingSettings.K))
        : Optional.empty();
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
    return List.of(RESTART, LIFETIME);
  }

  @Override
  protected GradientEstimator estimator(LayerTask task, Machine machine) {
    Settings settings = task.settings();
    int chains = settings.find(TrainingSettings.CHAINS).orElse(task.batchSize());
    return new PersistentDivergence(
        task,
        machine,
        settings.get(TrainingSettings.K),
        chains,
        settings.get(RESTART),
        settings.find(LIFETIME).map(updates -> new ChainRenewal(task, chains, updates)));
  }
}
