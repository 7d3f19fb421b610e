package io.leancd.core.internal.train;

import io.leancd.api.LcdException;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.io.Snapshot;
import java.util.Map;
import java.util.function.DoubleFunction;

/** Asks the step-size policy that the settings name for each update's rate. */
public final class RateChooser {
  private final String name;
  private final Guard guard;
  private final StepSizePolicy.Schedule schedule;
  private final double baseRate;
  private final int updatesPerEpoch;
  private double sumOfRates;
  private double updates;

  public RateChooser(EngineContext context, Units visible, int rows) {
    Settings settings = context.settings();
    name = settings.get(TrainingSettings.STEP_SIZE);
    StepSizePolicy policy = context.plugins().named(StepSizePolicy.class, name);
    guard = new Guard(StepSizePolicy.class, policy);
    schedule = guard.get(() -> policy.start(settings));
    baseRate = GradientSettings.rate(settings, visible);
    updatesPerEpoch = Plan.updatesPerEpoch(settings, rows);
  }

  /** The rate of an update, whose slope at a given rate the policy may ask for. */
  public float rate(long index, long horizon, DoubleFunction<StepSizePolicy.Slope> slope) {
    double rate =
        guard.get(
            () -> schedule.rate(new Question(index, horizon, updatesPerEpoch, baseRate, slope)));
    if (!(rate >= 0 && Double.isFinite(rate))) {
      throw new LcdException(
          "The step size policy '%s' chose a rate of %s at update %d; use another policy."
              .formatted(name, rate, index + 1));
    }
    sumOfRates += rate;
    updates++;
    return (float) rate;
  }

  /** Adds the mean rate since the last report. */
  public void report(Map<String, Object> figures) {
    figures.put("rate", sumOfRates / updates);
    sumOfRates = 0;
    updates = 0;
  }

  public void describe(Snapshot snapshot) {
    double[] state = snapshot.doubles("step_size", guard.get(schedule::state));
    double[] tally = snapshot.doubles("rates_this_epoch", sumOfRates, updates);
    if (snapshot.isRestoring()) {
      guard.run(() -> schedule.restore(state));
      sumOfRates = tally[0];
      updates = tally[1];
    }
  }

  private record Question(
      long index,
      long horizon,
      int updatesPerEpoch,
      double baseRate,
      DoubleFunction<StepSizePolicy.Slope> probe)
      implements StepSizePolicy.Update {
    @Override
    public StepSizePolicy.Slope slope(double rate) {
      return probe.apply(rate);
    }
  }
}
