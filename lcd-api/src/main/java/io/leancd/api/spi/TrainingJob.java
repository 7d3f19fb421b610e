package io.leancd.api.spi;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import java.util.Optional;

/** What a {@link Trainer} is asked to do. Only the engine implements this. */
public interface TrainingJob extends PluginContext {
  /** The training rows, checked against {@link #visible}, without those of weight zero. */
  DataSet data();

  Optional<DataSet> validation();

  Units visible();

  Monitor monitor();

  /** Runs a training of its own, without checkpoints, for trainers that build on others. */
  Model train(DataSet data, Settings settings);

  /** Trains this job's one layer by the engine's own loop, with its monitoring and checkpoints. */
  default Model train(GradientTrainer trainer) {
    throw new UnsupportedOperationException("Only the engine's own job can run a GradientTrainer.");
  }

  /**
   * A part of the engine. Those parts are not a stable API.
   *
   * @deprecated implement {@link GradientTrainer}, which is given what it needs
   */
  @Deprecated(since = "0.2.0")
  <T> T engine(Class<T> part);
}
