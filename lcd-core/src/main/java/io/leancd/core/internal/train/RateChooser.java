package io.leancd.core.internal.train;

import io.leancd.api.LcdException;
import io.leancd.api.Metrics;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.internal.io.SavedState;
import jakarta.inject.Inject;
import java.util.Map;

/** Asks a stage's step-size policy for each update's rate. */
public final class RateChooser {
  private final String name;
  private final Guard guard;
  private final StepSizePolicy.Schedule schedule;

  private double sumOfRates;
  private double updates;

  @Inject
  public RateChooser(StepSizePolicy policy, PluginContext context) {
    name = policy.name();
    guard = new Guard(StepSizePolicy.class, policy);
    schedule = guard.get(() -> policy.start(context.settings()));
  }

  String name() {
    return name;
  }

  double finalShare() {
    return guard.get(schedule::finalShare);
  }

  /** An update that did not move. */
  void skip() {
    updates++;
  }

  /** A share of the policy's rate. */
  float rate(StepSizePolicy.Update update, double share) {
    double rate = guard.get(() -> schedule.rate(update));
    if (!(rate >= 0 && Double.isFinite(rate))) {
      throw new LcdException(
          "The step size policy '%s' chose a rate of %s at update %d; use another policy."
              .formatted(name, rate, update.index() + 1));
    }
    sumOfRates += share * rate;
    updates++;
    return (float) (share * rate);
  }

  /** Adds the mean rate since the last report. */
  void report(Map<String, Object> figures) {
    figures.put(Metrics.RATE, sumOfRates / updates);
    sumOfRates = 0;
    updates = 0;
  }

  void describe(SavedState saved) {
    double[] state = saved.doubles("step_size", guard.get(schedule::state));
    double[] tally = saved.doubles("rates_this_epoch", sumOfRates, updates);
    if (saved.isRestoring()) {
      guard.run(() -> schedule.restore(state));
      sumOfRates = tally[0];
      updates = tally[1];
    }
  }
}
