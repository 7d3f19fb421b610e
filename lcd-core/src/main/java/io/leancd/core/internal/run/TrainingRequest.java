package io.leancd.core.internal.run;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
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
    boolean resume,
    Optional<Model> start) {
  public static TrainingRequest on(DataSet data) {
    return new TrainingRequest(
        data,
        Optional.empty(),
        Settings.defaults(),
        Plugins.installed(),
        Monitor.SILENT,
        Optional.empty(),
        false,
        Optional.empty());
  }

  public TrainingRequest withStart(Model model) {
    return new TrainingRequest(
        data, validation, settings, plugins, monitor, checkpoint, resume, Optional.of(model));
  }

  public TrainingRequest withValidation(DataSet rows) {
    return new TrainingRequest(
        data, Optional.of(rows), settings, plugins, monitor, checkpoint, resume, start);
  }

  public TrainingRequest withSettings(Settings other) {
    return new TrainingRequest(
        data, validation, other, plugins, monitor, checkpoint, resume, start);
  }

  public TrainingRequest withPlugins(Plugins other) {
    return new TrainingRequest(
        data, validation, settings, other, monitor, checkpoint, resume, start);
  }

  public TrainingRequest withMonitor(Monitor other) {
    return new TrainingRequest(
        data, validation, settings, plugins, other, checkpoint, resume, start);
  }

  public TrainingRequest withCheckpoint(Optional<Path> file, boolean resuming) {
    return new TrainingRequest(data, validation, settings, plugins, monitor, file, resuming, start);
  }
}
