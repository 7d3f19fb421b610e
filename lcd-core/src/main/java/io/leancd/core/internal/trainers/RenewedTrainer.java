package io.leancd.core.internal.trainers;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.TrainingLayer;
import java.util.List;

/** PCD whose chains begin again at rows now and then, so that they follow the data's clusters. */
public final class RenewedTrainer implements GradientTrainer {
  public static final String NAME = "renewed";
  private static final int LIFETIME = 200;

  private final PcdTrainer persistent = new PcdTrainer();

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "PCD whose chains begin again at a row every "
        + LIFETIME
        + " updates: fast where the data have no far-apart clusters.";
  }

  @Override
  public List<Setting<?>> settings() {
    return persistent.settings();
  }

  @Override
  public Settings defaults(Settings given) {
    return given.get(PcdTrainer.RESTART)
        ? Settings.defaults()
        : Settings.defaults().with(PcdTrainer.LIFETIME, LIFETIME);
  }

  @Override
  public Settings defaults(Settings given, int rows, Units visible) {
    int usualBatch = Settings.defaults().get(TrainingSettings.BATCH);
    Settings fitted =
        defaults(given)
            .with(
                TrainingSettings.EPOCHS,
                TrainingSettings.epochsFor(
                    TrainingSettings.FEWEST_UPDATES, rows, given.get(TrainingSettings.BATCH)));
    return rows < Math.min(usualBatch, given.get(TrainingSettings.BATCH))
        ? fitted.with(TrainingSettings.CHAINS, usualBatch)
        : fitted;
  }

  @Override
  public GradientEstimator start(TrainingLayer layer) {
    return persistent.start(layer);
  }
}
