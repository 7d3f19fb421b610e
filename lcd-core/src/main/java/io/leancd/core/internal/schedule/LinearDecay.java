package io.leancd.core.internal.schedule;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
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
    return new Fall(settings.get(FINAL));
  }

  private record Fall(double finalShare) implements Schedule {
    @Override
    public double rate(Update update) {
      return update.baseRate() * update.fallingTo(finalShare);
    }
  }
}
