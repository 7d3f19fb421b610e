package io.leancd.core.internal.schedule;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.StepSizePolicy;
import java.util.List;

/** {@code rate / (1 + t / T)}: the classic schedule of stochastic approximation. */
public final class InverseTimeDecay implements StepSizePolicy {
  private static final Setting<Double> HALVED_AT =
      Setting.positive("inverse-time.halved-at", "Epochs after which the rate has halved")
          .orElse(10.0);

  @Override
  public String name() {
    return "inverse-time";
  }

  @Override
  public String summary() {
    return "Falls as 1 / (1 + t / T), whatever the length of the run.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(HALVED_AT);
  }

  @Override
  public Schedule start(Settings settings) {
    double epochs = settings.get(HALVED_AT);
    return update -> update.baseRate() / (1 + update.index() / (epochs * update.updatesPerEpoch()));
  }
}
