package io.leancd.core.tuning;

import com.google.common.math.IntMath;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import java.math.RoundingMode;

/**
 * How long the runs of each level are: three times those of the level below. They begin at a
 * thousand updates or, if the user has set the epochs, end there. Each run is complete, with a rate
 * that has fallen, since the middle of a long run says little of its end.
 *
 * @param rows in an epoch
 * @param visible the visible units
 */
record Lengths(boolean fixed, int rows, int visible) {
  private static final int FACTOR = 3;
  private static final int TOP_IF_FIXED = 2;
  private static final int TOP = 12;

  /** A shorter run may not have left the plateau, on which all settings look alike. */
  private static final int FEWEST_TELLING_UPDATES = 300;

  /** A unit costs as much as so many of its weights. */
  private static final int WEIGHTS_FOR_A_UNIT = 32;

  boolean hasAbove(int level) {
    return level < (fixed ? TOP_IF_FIXED : TOP);
  }

  /**
   * The run at a level, or at a higher one if it would be too short or round to the same epochs.
   */
  Run at(int level, int trial, Space.Candidate candidate) {
    Settings settings = candidate.inForce();
    int epochs = epochs(level, settings);

    int batch = Math.min(rows, settings.get(TrainingSettings.BATCH));
    long updates = (long) epochs * IntMath.divide(rows, batch, RoundingMode.UP);
    if (hasAbove(level)
        && (epochs(level + 1, settings) == epochs || updates < FEWEST_TELLING_UPDATES)) {
      return at(level + 1, trial, candidate);
    }
    double steps =
        (double) settings.find(TrainingSettings.CHAINS).orElse(batch)
            * settings.get(TrainingSettings.K);
    double weights = 0;
    double below = visible;
    for (int hidden : settings.get(TrainingSettings.HIDDEN)) {
      weights += below * hidden + WEIGHTS_FOR_A_UNIT * (below + hidden);
      below = hidden;
    }
    double work = weights * (updates * (2 * batch + steps) + Scoring.steps(updates));
    return new Run(trial, candidate, level, epochs, !fixed || !hasAbove(level), updates, work);
  }

  private int epochs(int level, Settings settings) {
    if (fixed) {
      return IntMath.divide(
          settings.get(TrainingSettings.EPOCHS),
          IntMath.pow(FACTOR, TOP_IF_FIXED - level),
          RoundingMode.UP);
    }
    double updates = (double) TrainingSettings.FEWEST_UPDATES * IntMath.pow(FACTOR, level);
    return (int)
        Math.ceil(
            updates / IntMath.divide(rows, settings.get(TrainingSettings.BATCH), RoundingMode.UP));
  }

  /**
   * Whether a run has less than so many times the epochs that its settings would have by default.
   */
  static boolean isShorterThanUsual(Run run, double times) {
    return run.epochs() < times * run.candidate().inForce().get(TrainingSettings.EPOCHS);
  }
}
