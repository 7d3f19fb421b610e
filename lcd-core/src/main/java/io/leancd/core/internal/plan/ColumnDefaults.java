package io.leancd.core.internal.plan;

import io.leancd.api.HiddenType;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.internal.trainers.PttTrainer;
import io.leancd.core.internal.update.UpdateRule;

/**
 * The defaults for a table's columns, a few measurements, a target and continuous hidden units. The
 * first three hold near rules, such as two columns that say the same, for which weights must grow
 * large: plain steps take too long, and chains get slow.
 *
 * @param given the run's settings, which name the trainer
 */
record ColumnDefaults(Settings given, Units visible, int rows) {
  private static final double TABLE_RATE = 0.01;
  private static final int TABLE_STEPS = 10;

  /**
   * Over the rows, the weight decay: a normal prior on each weight, which matters only to a small
   * table.
   */
  private static final double TABLE_PRIOR = 1;

  private static final double TARGET_RATE = 0.01;
  private static final double GAUSSIAN_TARGET_RATE = 0.002;

  /** Plain steps that are safe for unbounded hidden states are slow. */
  private static final double CONTINUOUS_RATE = 0.005;

  private static final int FEW_MEASUREMENTS = 32;
  private static final double GAUSSIAN_RATE = 0.005;

  /**
   * Hidden units that all switch at the mean can stretch the noise along an axis only a few times.
   * With their thresholds apart they measure it out, as the marks of a ruler do.
   */
  private static final double MOST_SPREAD = 7;

  private static final double UNITS_FOR_A_NAT = 8;

  Settings settings() {
    if (given.find(TrainingSettings.VISIBLE).filter("table"::equals).isPresent()) {
      Settings defaults = withAdam(TABLE_RATE).with(UpdateRule.WEIGHT_DECAY, TABLE_PRIOR / rows);
      return given.get(TrainingSettings.TRAINER).equals(PttTrainer.NAME)
          ? defaults
          : defaults.with(TrainingSettings.K, TABLE_STEPS);
    }
    int hidden = given.get(TrainingSettings.HIDDEN).stream().findFirst().orElse(0);
    if (areFewMeasurements(given, visible)) {
      return withAdam(GAUSSIAN_RATE)
          .with(Initialisation.HIDDEN_SPREAD, Math.min(MOST_SPREAD, hidden / UNITS_FOR_A_NAT));
    }
    // From small weights, a label's gradient is all but zero.
    if (Objective.of(given).predicts()) {
      return withAdam(visible.isContinuous() ? GAUSSIAN_TARGET_RATE : TARGET_RATE);
    }
    boolean affordable =
        !given.get(TrainingSettings.TRAINER).equals(PttTrainer.NAME)
            || visible.size() <= PttTrainer.FEW_VISIBLE;
    return HiddenType.of(given).isContinuous() && affordable
        ? withAdam(CONTINUOUS_RATE)
        : Settings.defaults();
  }

  /**
   * Their σ shrinks until chains creep along the rows, and only tempering then gets the spread
   * right.
   */
  static boolean areFewMeasurements(Settings given, Units visible) {
    return visible.isContinuous()
        && !given.has(TrainingSettings.SIGMA)
        && visible.columns() <= FEW_MEASUREMENTS;
  }

  private Settings withAdam(double rate) {
    return PttTrainer.allowsAdam(given)
        ? Settings.defaults().with(UpdateRule.OPTIMIZER, "adam").with(TrainingSettings.RATE, rate)
        : Settings.defaults();
  }
}
