package io.leancd.core.internal;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import java.nio.file.Path;
import java.util.Optional;

/** What a caller asks to have trained, before any check. */
public record TrainingRequest(
    DataSet data,
    Optional<DataSet> validation,
    Settings settings,
    Plugins plugins,
    Monitor monitor,
    Optional<Path> checkpoint,
    boolean resume) {
  public TrainingRequest withValidation(DataSet rows) {
    return new TrainingRequest(
        data, Optional.of(rows), settings, plugins, monitor, checkpoint, resume);
  }

  public TrainingRequest withSettings(Settings other) {
    return new TrainingRequest(data, validation, other, plugins, monitor, checkpoint, resume);
  }

  public TrainingRequest withPlugins(Plugins other) {
    return new TrainingRequest(data, validation, settings, other, monitor, checkpoint, resume);
  }

  public TrainingRequest withMonitor(Monitor other) {
    return new TrainingRequest(data, validation, settings, plugins, other, checkpoint, resume);
  }

  public TrainingRequest withCheckpoint(Optional<Path> file, boolean resuming) {
    return new TrainingRequest(data, validation, settings, plugins, monitor, file, resuming);
  }
}
