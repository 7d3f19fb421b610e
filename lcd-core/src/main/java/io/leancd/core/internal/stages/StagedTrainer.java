package io.leancd.core.internal.stages;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingJob;
import java.util.List;
import java.util.Optional;

/** A trainer that says which stages there are, has the engine run them, and joins the results. */
public interface StagedTrainer extends Trainer {
  /**
   * The stages from the first to the last, so that their settings can be checked before any runs.
   *
   * @param given the settings that were given for the whole run
   * @param start the model from which the training starts, which has the run's shape
   * @throws BadInputException if it cannot start from that model
   */
  List<Stage> stages(Settings given, Optional<Model> start);

  Model train(StageRunner runner, Settings settings, Optional<Model> start);

  @Override
  default Model train(TrainingJob job) {
    StageRunner runner = (StageRunner) job;
    return train(runner, job.settings(), runner.start());
  }
}
