package io.leancd.core.internal.schedule;

import io.leancd.api.Settings;
import io.leancd.api.spi.StepSizePolicy;

/** The same rate throughout. */
public final class ConstantRate implements StepSizePolicy {
  @Override
  public String name() {
    return "constant";
  }

  @Override
  public String summary() {
    return "The same rate at every update.";
  }

  @Override
  public Schedule start(Settings settings) {
    return Update::baseRate;
  }
}
