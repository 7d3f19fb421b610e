package io.leancd.cli.internal.train;

import io.leancd.api.DataSet;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import java.util.List;
import java.util.Set;

/** A rough forecast of the work in a training run and its report. */
final class JobSize {
  /**
   * Keys that hide no work from {@link #isTiny}, as a line search or a monitored likelihood would.
   */
  private static final Set<String> PREDICTABLE =
      Set.of(
          "out",
          "report",
          "hidden",
          "visible",
          "trainer",
          "k",
          "epochs",
          "batch",
          "rate",
          "momentum",
          "weight-decay",
          "sampler",
          "seed",
          "threads");

  private static final int MOST_DEFAULT_CHAINS = 400;
  private static final double DRAW_COST = 30;
  private static final double REPORT_STEPS_AT_LEAST = 20_000;
  private static final double TINY_MULTIPLY_ADDS = 3e8;

  private JobSize() {}

  /** Whether training is sure to take well under a second, even on the scalar path. */
  static boolean isTiny(Settings settings, DataSet data) {
    double hidden =
        settings.get(TrainingSettings.HIDDEN).stream().mapToInt(Integer::intValue).sum();
    boolean published = List.of("cd", "pcd").contains(settings.get(TrainingSettings.TRAINER));
    int epochs =
        published || settings.has(TrainingSettings.EPOCHS)
            ? settings.get(TrainingSettings.EPOCHS)
            : TrainingSettings.epochsFor(
                TrainingSettings.FEWEST_UPDATES, data.rows(), settings.get(TrainingSettings.BATCH));
    double steps =
        (double) (published ? data.rows() : Math.max(data.rows(), MOST_DEFAULT_CHAINS))
            * epochs
            * (settings.get(TrainingSettings.K) + 1.0);
    double stepCost = data.columns() * hidden + DRAW_COST * (data.columns() + hidden);
    // Tables and learnt variances get more steps than the settings show.
    boolean longer =
        !published
            && settings
                .find(TrainingSettings.VISIBLE)
                .filter(Set.of("table", "gaussian")::contains)
                .isPresent();
    return !longer
        && List.of("cd", "pcd", "renewed", "auto").contains(settings.get(TrainingSettings.TRAINER))
        && settings.asMap().keySet().stream()
            .allMatch(key -> key.startsWith("data.") || PREDICTABLE.contains(key))
        && (steps + REPORT_STEPS_AT_LEAST) * stepCost < TINY_MULTIPLY_ADDS;
  }
}
