package io.leancd.core.tuning;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;

/**
 * When a search ends.
 *
 * @param seconds infinite if the trials are counted
 * @param atOnce the runs that are in progress at once if they are
 */
record Budget(double seconds, int trials, int atOnce) {
  /** Planning takes longer with each trial, and more would only fit the validation rows. */
  static final int MOST_TRIALS = 1000;

  static Budget of(Settings settings) {
    if (settings.has(Tuning.MINUTES) && settings.has(Tuning.TRIALS)) {
      throw new BadInputException(
          "A search has one budget; keep either `tune.minutes` or `tune.trials`.");
    }
    return new Budget(
        settings.has(Tuning.TRIALS) ? Double.POSITIVE_INFINITY : 60 * settings.get(Tuning.MINUTES),
        settings.find(Tuning.TRIALS).orElse(MOST_TRIALS),
        settings.get(Tuning.AT_ONCE));
  }

  boolean isTimed() {
    return Double.isFinite(seconds);
  }
}
