package io.leancd.core.internal.schedule;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.StepSizePolicy;
import java.util.List;

/** A rate that falls in a straight line over the planned updates, and then stays where it ended. */
public final class LinearDecay implements StepSizePolicy {
  private static final String NAME = "linear";
  private static final Setting<Double> FINAL =
      Setting.real(
              "linear.final",
              "Share of the rate that is left at the end",
              "from 0 to 1",
              x -> x >= 0 && x <= 1)
          .orElse(0.01);

  /** The share of the rate that these settings leave after the planned updates; 1 under others. */
  public static double finalShare(Settings settings) {
    return settings.get(TrainingSettings.STEP_SIZE).equals(NAME) ? settings.get(FINAL) : 1;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "Falls in a straight line over the epochs that the run was started with.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(FINAL);
  }

  @Override
  public Schedule start(Settings settings) {
    double left = settings.get(FINAL);
    return update -> {
      double gone =
          update.index() >= update.horizon() ? 1 : (double) update.index() / update.horizon();
      return update.baseRate() * (1 - gone + gone * left);
    };
  }
}
