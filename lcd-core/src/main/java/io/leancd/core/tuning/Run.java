package io.leancd.core.tuning;

import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;

/**
 * One complete training of a trial's settings, at one of its lengths.
 *
 * @param trial numbered from 1
 * @param level the place of its length: see {@link Lengths}
 * @param mayWin false if it is shorter than the user asked for
 * @param updates in each layer, about
 * @param work in proportion to its time, about, and the same on any machine
 */
record Run(
    int trial,
    Space.Candidate candidate,
    int level,
    int epochs,
    boolean mayWin,
    long updates,
    double work) {
  /** What it adds to the user's settings. */
  Settings settings() {
    return candidate.choice().with(TrainingSettings.EPOCHS, epochs);
  }
}
