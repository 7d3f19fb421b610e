package io.leancd.core.internal.plan;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Trainer;
import io.leancd.core.internal.stages.Stage;
import io.leancd.core.internal.stages.StagedTrainer;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What a run's trainer can do with gaps, a target and variances. */
record Abilities(Trainer trainer, List<Stage> stages, Units visible) {
  private boolean runsItsOwnLoop() {
    return !(trainer instanceof GradientTrainer || trainer instanceof StagedTrainer);
  }

  /** A doubled input belongs to no likelihood, and so has no slope in σ. */
  private boolean takesOwnSigmas() {
    return !runsItsOwnLoop() && stages.get(0).upwardGain() == 1;
  }

  boolean learnsSigma(Settings given) {
    return visible.isContinuous() && !given.has(TrainingSettings.SIGMA) && takesOwnSigmas();
  }

  /** Refuses what it cannot do. Asking for gaps takes a pass over the rows. */
  void check(BooleanSupplier gaps) {
    if (runsItsOwnLoop() && (visible.classes() > 0 || gaps.getAsBoolean())) {
      throw new BadInputException(
          "Trainer '%s' runs its own loop, and takes neither missing cells nor a target; choose another."
              .formatted(trainer.name()));
    }
    if (visible.classes() > 0 && stages.size() > 1) {
      throw new BadInputException(
          "Only a model of one hidden layer has a target; give `hidden` one size, or leave out"
              + " `data.target`.");
    }
    if (visible.hasOwnSigmas() && !takesOwnSigmas()) {
      throw new BadInputException(
          "Trainer '%s' needs one sigma for all units, but the model to start from has one for each; start afresh."
              .formatted(trainer.name()));
    }
  }
}
