package io.leancd.core.internal;

import com.google.inject.Guice;
import com.google.inject.Injector;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.Lcd;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.internal.io.Json;
import io.leancd.core.internal.train.Checkpoints;
import io.leancd.core.internal.train.EpochLoop;
import io.leancd.core.internal.train.MonitorSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** A checked request, ready to be assembled by Guice and run. */
public final class TrainingRun {
  private final TrainingRequest request;
  private final Units visible;
  private final Settings settings;
  private final CheckedData data;
  private final Optional<CheckedData> validation;
  private final Map<String, Object> identity;

  /** Checks all that can be checked without training, and writes nothing. */
  public TrainingRun(TrainingRequest request) {
    this.request = request;
    this.visible = RunSettings.visible(request.settings(), request.data());
    this.settings = RunSettings.resolve(request.settings(), request.plugins(), visible);
    this.data = CheckedData.of(request.data(), visible);
    this.validation = request.validation().map(this::checkedValidation);
    MonitorSettings.check(settings, visible, data.data(), validation.map(CheckedData::data));
    this.identity = RunIdentity.of(settings, request.plugins(), data, validation);
    startingPoint();
  }

  private CheckedData checkedValidation(DataSet rows) {
    try {
      return CheckedData.of(rows, visible);
    } catch (BadInputException e) {
      throw new BadInputException("In the validation data: " + e.getMessage(), e);
    }
  }

  private Checkpoint startingPoint() {
    if (request.resume() && request.checkpoint().isEmpty()) {
      throw new BadInputException("There is nothing to resume from; name a checkpoint file.");
    }
    Optional<Path> existing = request.checkpoint().filter(Files::exists);
    if (existing.isEmpty()) {
      return Checkpoint.empty();
    }
    if (!request.resume()) {
      throw new BadInputException(
          existing.get() + " already exists; resume from it, or name another file.");
    }
    Checkpoint checkpoint = Checkpoint.read(existing.get());
    RunIdentity.requireSame(checkpoint, identity);
    EpochLoop.requireEnoughEpochs(checkpoint, settings, data.data().rows());
    return checkpoint;
  }

  public Settings settings() {
    return settings;
  }

  /** Trains, and returns the model with a record of its origin. */
  public Model run() {
    Checkpoint checkpoint = startingPoint();
    if (request.resume()) {
      request.monitor().resumed(checkpoint.history());
    }
    try (Workers workers = Workers.of(settings)) {
      Injector injector =
          Guice.createInjector(
              binder -> {
                binder.requireAtInjectOnConstructors();
                binder.bind(Settings.class).toInstance(settings);
                binder.bind(Plugins.class).toInstance(request.plugins());
                binder.bind(Monitor.class).toInstance(request.monitor());
                binder.bind(Workers.class).toInstance(workers);
                binder
                    .bind(Checkpoints.class)
                    .toInstance(
                        new Checkpoints(request.checkpoint(), checkpoint, identity, settings));
                binder
                    .bind(EngineJob.Rows.class)
                    .toInstance(
                        new EngineJob.Rows(
                            data.data(), validation.map(CheckedData::data), visible));
                binder.bind(TrainingJob.class).to(EngineJob.class);
              });
      Trainer trainer =
          request.plugins().named(Trainer.class, settings.get(TrainingSettings.TRAINER));
      TrainingJob job = injector.getInstance(TrainingJob.class);
      // The engine's own trainers are not to blame for the caller's monitor or data.
      Model model =
          trainer.getClass().getName().matches("io\\.leancd\\.\\w+\\.internal\\..*")
              ? trainer.train(job)
              : new Guard(Trainer.class, trainer)
                  .get(() -> Objects.requireNonNull(trainer.train(job), "no model"));
      return model.withMetadata(origin(workers));
    }
  }

  private Map<String, String> origin(Workers workers) {
    Map<String, Object> origin =
        new TreeMap<>(
            Map.of(
                "lcd",
                Lcd.version(),
                "java",
                Runtime.version().toString(),
                "architecture",
                System.getProperty("os.arch"),
                "backend",
                Lcd.backend(),
                "threads",
                workers.limit(),
                "rows",
                data.data().rows()));
    return Map.of(
        "settings",
        Json.write(settings.asMap()),
        "data_sha256",
        data.sha256(),
        "origin",
        Json.write(origin));
  }
}
