package io.leancd.core.internal.check;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;

/** How much work a check does. */
public record Effort(boolean brief, int samples, int steps, long seed) {
  public static final Setting<Integer> SAMPLES =
      Setting.integer(
          "check.samples",
          "Samples to judge; 2000 unless set, or 400 in a brief check",
          1,
          100_000);
  public static final Setting<Integer> STEPS =
      Setting.integer(
          "check.steps",
          "Steps of each annealing run and each chain from the rows; 2000 unless set, or 300 in a"
              + " brief check",
          1,
          10_000_000);

  public static Effort of(Settings settings, boolean brief) {
    return new Effort(
        brief,
        settings.find(SAMPLES).orElse(brief ? 400 : 2000),
        settings.find(STEPS).orElse(brief ? 300 : 2000),
        settings.get(TrainingSettings.SEED));
  }

  int runs() {
    return brief ? 32 : 100;
  }

  /** The chains that begin at rows. */
  int chainsFromRows() {
    return Math.max(1, samples / 2);
  }
}
