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

  /** A part of the engine, for trainers that ship with it. Those parts are not a stable API. */
  <T> T engine(Class<T> part);
}
