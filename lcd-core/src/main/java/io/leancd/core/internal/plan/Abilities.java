package io.leancd.core.internal.plan;

import io.leancd.api.BadInputException;
import io.leancd.api.HiddenType;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Trainer;
import io.leancd.core.internal.stages.Stage;
import io.leancd.core.internal.stages.StagedTrainer;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.VisibleLayer;
import io.leancd.core.internal.update.UpdateRule;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What a run's trainer can do with gaps, a target, variances, hidden units and symmetry. */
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

  void checkRedraw(Settings settings) {
    if (settings.find(RunSettings.REDRAW).orElse(false) && visible.isContinuous()) {
      throw new BadInputException(
          "`redraw=true` draws binary units from their probabilities, but the visible units are"
              + " Gaussian; leave it out.");
    }
  }

  /** Refuses hidden units, and a symmetry, that cannot go with the rest. */
  void checkHidden(Settings settings) {
    HiddenType type = HiddenType.of(settings);
    if (type.isContinuous()) {
      String asked = "`hidden-type=%s`".formatted(type);
      requireOneLayer(asked);
      if (visible.isContinuous()) {
        throw new BadInputException(
            "%s over Gaussian visible units has an unbounded energy; use `visible=table`, or binary hidden units."
                .formatted(asked));
      }
      if (settings.has(UpdateRule.SPARSITY_TARGET)) {
        throw new BadInputException(
            "`%s` is a probability of being on, which %s units do not have; leave it out, and use `l1-squared` for sparse weights."
                .formatted(UpdateRule.SPARSITY_TARGET, type));
      }
    }
    if (settings.get(UpdateRule.SYMMETRIC)) {
      requireOneLayer("`symmetric=true`");
      if (!VisibleLayer.of(visible).isFreeBits()) {
        throw new BadInputException(
            "`symmetric=true` is for bits or spins without a target, but the visible units are %s; leave it out."
                .formatted(visible));
      }
      if (HiddenLayer.statesOf(type).centre().isEmpty()) {
        throw new BadInputException(
            "`symmetric=true` needs hidden units that can flip, which %s units cannot; use `hidden-type=drelu`."
                .formatted(type));
      }
      if (!settings.get(UpdateRule.BIASES) || settings.has(UpdateRule.SPARSITY_TARGET)) {
        throw new BadInputException(
            "`symmetric=true` decides the biases itself; leave out `biases` and `%s`."
                .formatted(UpdateRule.SPARSITY_TARGET));
      }
    }
  }

  private void requireOneLayer(String asked) {
    if (runsItsOwnLoop()) {
      throw new BadInputException(
          "Trainer '%s' runs its own loop, and cannot follow %s; choose another."
              .formatted(trainer.name(), asked));
    }
    if (stages.size() > 1) {
      throw new BadInputException(
          "%s is for an RBM, and not for a stack; give `hidden` one size, or leave it out."
              .formatted(asked));
    }
  }
}
