package io.leancd.core.internal;

import com.google.inject.Binder;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Provider;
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
import io.leancd.core.internal.train.Copies;
import io.leancd.core.internal.train.DataFeed;
import io.leancd.core.internal.train.EpochLoop;
import io.leancd.core.internal.train.Feed;
import io.leancd.core.internal.train.MonitorSettings;
import io.leancd.core.internal.train.Plan;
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
    Settings given = RunSettings.resolve(request.settings(), request.plugins(), visible);
    this.data = CheckedData.of(request.data(), visible);
    this.validation = request.validation().map(this::checkedValidation);
    MonitorSettings.check(given, visible, data.data(), validation.map(CheckedData::data));
    this.identity = RunIdentity.of(given, request.plugins(), data, validation);
    Checkpoint checkpoint = startingPoint();
    this.settings = Plan.resumed(given, checkpoint, checkpoint.epochRows());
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
      return Checkpoint.empty(Copies.inAnEpoch(data.data()));
    }
    if (!request.resume()) {
      throw new BadInputException(
          existing.get() + " already exists; resume from it, or name another file.");
    }
    Checkpoint checkpoint = Checkpoint.read(existing.get(), data.data().rows());
    RunIdentity.requireSame(checkpoint, identity);

    return checkpoint;
  }

  public Settings settings() {
    return settings;
  }

  /** Trains, and returns the model with a record of its origin. */
  public Model run() {
    Checkpoint checkpoint = startingPoint();
    Settings inForce = Plan.resumed(settings, checkpoint, checkpoint.epochRows());
    if (checkpoint.epochRows() != data.data().rows()) {
      request
          .monitor()
          .note(
              "By their weights, the %d rows make an epoch of %d."
                  .formatted(data.data().rows(), checkpoint.epochRows()));
    }
    if (request.resume()) {
      request.monitor().resumed(checkpoint.history());
    }
    try (Workers workers = Workers.of(inForce, request.monitor())) {
      Injector injector =
          Guice.createInjector(binder -> bind(binder, inForce, checkpoint, workers));
      Trainer trainer =
          request.plugins().named(Trainer.class, settings.get(TrainingSettings.TRAINER));
      TrainingJob job = injector.getInstance(TrainingJob.class);
      // The engine's own trainers are not to blame for the caller's monitor or data.
      Model model =
          trainer.getClass().getName().matches("io\\.leancd\\.\\w+\\.internal\\..*")
              ? trainer.train(job)
              : new Guard(Trainer.class, trainer)
                  .get(() -> Objects.requireNonNull(trainer.train(job), "no model"));
      // Categories that were trained as plain bits no longer fit what their rows say of them.
      boolean asPrepared = request.data().categories().equals(visible.categories());
      return model
          .withMetadata(asPrepared ? request.data().metadata() : Map.of())
          .withMetadata(origin(inForce, workers));
    }
  }

  /** Guice calls no constructor here: to do so it uses Unsafe, of which Java 24 and later warn. */
  private void bind(Binder binder, Settings inForce, Checkpoint checkpoint, Workers workers) {
    Provider<Injector> injector = binder.getProvider(Injector.class);
    Provider<TrainingJob> job = binder.getProvider(TrainingJob.class);
    EngineJob.Rows rows =
        new EngineJob.Rows(data.data(), validation.map(CheckedData::data), visible);
    Checkpoints checkpoints = new Checkpoints(request.checkpoint(), checkpoint, identity, inForce);
    binder.requireExplicitBindings();
    binder.bind(Settings.class).toInstance(inForce);
    binder.bind(Plugins.class).toInstance(request.plugins());
    // As instances, a caller's objects would be searched for members to inject.
    binder.bind(Monitor.class).toProvider(request::monitor);
    binder.bind(Workers.class).toInstance(workers);
    binder.bind(Feed.class).toInstance(new DataFeed(data.data(), checkpoint.epochRows()));
    binder.bind(EpochLoop.class).toProvider(() -> new EpochLoop(job.get(), checkpoints));
    binder
        .bind(TrainingJob.class)
        .toProvider(
            () ->
                new EngineJob(rows, inForce, request.plugins(), request.monitor(), injector.get()));
  }

  private Map<String, String> origin(Settings inForce, Workers workers) {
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
        Json.write(inForce.asMap()),
        "data_sha256",
        data.sha256(),
        "origin",
        Json.write(origin));
  }
}
