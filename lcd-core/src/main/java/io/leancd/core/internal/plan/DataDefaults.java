package io.leancd.core.internal.plan;

import io.leancd.api.DataSet;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.Trainer;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.trainers.PttTrainer;
import io.leancd.core.internal.trainers.RenewedTrainer;
import java.util.function.Supplier;

/** The defaults that a run's rows decide. */
public final class DataDefaults {
  private static final String AUTO = Settings.defaults().get(TrainingSettings.TRAINER);

  private final Supplier<DataSet> rows;
  private final Units visible;
  private final boolean asInFirstRelease;

  /**
   * {@code rows} are checked, and not asked for until the settings have been.
   *
   * @param asInFirstRelease for a run that release 0.1 began, which goes on under its defaults
   */
  public DataDefaults(Supplier<DataSet> rows, Units visible, boolean asInFirstRelease) {
    this.rows = rows;
    this.visible = visible;
    this.asInFirstRelease = asInFirstRelease;
  }

  boolean isAsInFirstRelease() {
    return asInFirstRelease;
  }

  boolean hasGaps() {
    return Gaps.rowsOf(rows.get()).length > 0;
  }

  /** The given settings over those that suit the rows. */
  Settings under(Settings given) {
    Settings chosen = withTrainer(given);
    String trainer = chosen.get(TrainingSettings.TRAINER);
    // A published method, or a plugin's, keeps its own.
    return trainer.equals(RenewedTrainer.NAME) || trainer.equals(PttTrainer.NAME)
        ? new ColumnDefaults(chosen, visible, Copies.inAnEpoch(rows.get()))
            .settings()
            .overriddenBy(chosen)
        : chosen;
  }

  /** The given settings, with a trainer in place of {@code auto}. */
  private Settings withTrainer(Settings given) {
    if (!given.get(TrainingSettings.TRAINER).equals(AUTO)) {
      return given;
    }
    if (asInFirstRelease) {
      return new RenewedTrainer()
          .defaults(given)
          .overriddenBy(given)
          .with(TrainingSettings.TRAINER, "pcd");
    }
    boolean tempered =
        given.under("pcd").asMap().isEmpty()
            && Objective.of(given).generativeWeight() > 0
            && given.get(TrainingSettings.HIDDEN).stream()
                .limit(1)
                .allMatch(
                    hidden -> (long) hidden * visible.size() <= PttTrainer.MOST_WEIGHTS_UNASKED)
            && (ColumnDefaults.areFewMeasurements(given, visible)
                || Clustering.hasFarApartClusters(rows.get(), visible));
    return given.with(TrainingSettings.TRAINER, tempered ? PttTrainer.NAME : RenewedTrainer.NAME);
  }

  Settings of(Trainer trainer, Settings given) {
    int epochRows = Copies.inAnEpoch(rows.get());
    return new Guard(Trainer.class, trainer)
        .get(
            () ->
                asInFirstRelease
                    ? trainer.defaults(given)
                    : trainer.defaults(given, epochRows, visible));
  }
}
