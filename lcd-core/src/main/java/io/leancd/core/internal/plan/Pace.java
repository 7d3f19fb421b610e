package io.leancd.core.internal.plan;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.stages.StageKeys;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

/** How long a stage is, and how long its rate was planned to be. A resume may make them differ. */
public record Pace(int batch, int epochs, int plannedEpochs) {
  static final Setting<Integer> EPOCHS =
      Setting.integer(
          "planned-epochs",
          "Epochs over which the rate falls; all unless set, or those that a resumed run began"
              + " with",
          1,
          Integer.MAX_VALUE);

  /** In a checkpoint: a stage's updates so far, its planned updates, and the time of this epoch. */
  public static final String POSITION = "position";

  static Pace of(Settings stage) {
    int epochs = stage.get(TrainingSettings.EPOCHS);
    return new Pace(stage.get(TrainingSettings.BATCH), epochs, stage.find(EPOCHS).orElse(epochs));
  }

  /**
   * A run's settings with the plans that its checkpoint holds, so that they repeat the resumed run.
   *
   * @throws BadInputException for another plan, or fewer epochs than a stage has begun
   */
  public static Settings resumed(Settings run, Checkpoint checkpoint, int rows) {
    Settings resumed = run;
    for (String stage : checkpoint.stages()) {
      Settings settings = StageKeys.of(run, stage);
      long[] position = new long[3];
      checkpoint.restoring(stage).orElseThrow().longs(POSITION, position);
      Pace pace = of(settings);
      int perEpoch = Epochs.updatesIn(rows, pace.batch);
      long begun = Math.floorDiv(position[0] - 1, perEpoch) + 1;
      int planned = (int) (position[1] / perEpoch);
      if (begun > pace.epochs) {
        throw new BadInputException(
            "The checkpoint is already in epoch %d; ask for at least that many epochs."
                .formatted(begun));
      }
      if (begun > 0 && planned != pace.plannedEpochs) {
        if (settings.has(EPOCHS)) {
          throw new BadInputException(
              "Cannot resume: '%s' was %d and is now %d. Undo that, or start a new run in another folder."
                  .formatted(EPOCHS, planned, pace.plannedEpochs));
        }
        boolean stacked = run.get(TrainingSettings.HIDDEN).size() > 1;
        resumed = resumed.with((stacked ? stage + "." : "") + EPOCHS.key(), planned);
      }
    }
    return resumed;
  }

  /**
   * A word on epochs that come after the rate has fallen to {@code finalShare} of itself. {@code
   * prefix} begins the stage's keys.
   */
  public Optional<String> warning(String prefix, double finalShare) {
    return epochs <= plannedEpochs || finalShare == 1
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "The rate was planned to fall over %1$d of the %3$d epochs, so the others run at"
                    + " %2$s%% of it. For a rate that falls over all, start a new run with"
                    + " %4$s%5$s=%3$d.",
                plannedEpochs,
                BigDecimal.valueOf(finalShare)
                    .movePointRight(2)
                    .stripTrailingZeros()
                    .toPlainString(),
                epochs,
                prefix,
                EPOCHS));
  }
}
