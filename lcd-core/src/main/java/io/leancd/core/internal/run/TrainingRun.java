package io.leancd.core.internal.run;

import com.google.common.base.Suppliers;
import com.google.inject.Guice;
import com.google.inject.Injector;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.Trainer;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.internal.io.Json;
import io.leancd.core.internal.io.ModelFormat;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.plan.DataDefaults;
import io.leancd.core.internal.plan.IgnoredSettings;
import io.leancd.core.internal.plan.Monitoring;
import io.leancd.core.internal.plan.Objective;
import io.leancd.core.internal.plan.Pace;
import io.leancd.core.internal.plan.RunIdentity;
import io.leancd.core.internal.plan.RunSettings;
import io.leancd.core.internal.plan.WarmStart;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.DrawnFeed;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.stages.StagedTrainer;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.train.Checkpoints;
import io.leancd.core.internal.train.Learner;
import io.leancd.core.internal.units.UnitTypes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A checked request, ready to be assembled by Guice and run. */
public final class TrainingRun {
  private final TrainingRequest request;
  private final Units visible;
  private final Settings settings;
  private final KnownRows known;
  private final DataSet data;
  private final String dataHash;
  private final Optional<DataSet> validation;
  private final Map<String, Object> identity;

  /** Checks all that can be checked without training, and writes nothing. */
  public TrainingRun(TrainingRequest request) {
    this.request = request;
    Optional<Model> start = request.start();
    Settings asked =
        start
            .map(model -> WarmStart.withShapeOf(model, request.settings()))
            .orElse(request.settings());
    this.visible =
        start
            .map(model -> WarmStart.visibleOf(model, request.data()))
            .orElseGet(() -> UnitTypes.of(asked, request.data()));
    Supplier<KnownRows> checked =
        Suppliers.memoize(
            () -> KnownRows.of(CheckedData.of(request.data(), visible), visible, start.isEmpty()));
    boolean begunByFirstRelease =
        request
            .checkpoint()
            .filter(file -> request.resume() && Files.exists(file))
            .filter(Checkpoint::isOfFirstRelease)
            .isPresent();
    Settings given =
        RunSettings.resolve(
            asked,
            request.plugins(),
            visible,
            start,
            new DataDefaults(() -> checked.get().data(), visible, begunByFirstRelease));
    this.known = checked.get();
    this.data = known.data();
    this.dataHash = CheckedData.sha256(data);
    this.validation = request.validation().map(this::checkedValidation);
    Monitoring.check(given, visible, data, validation);
    this.identity = RunIdentity.of(given, request.plugins(), dataHash, validation, start);
    Checkpoint checkpoint = startingPoint();
    this.settings = Pace.resumed(given, checkpoint, checkpoint.epochRows());
  }

  private DataSet checkedValidation(DataSet rows) {
    try {
      return CheckedData.of(Gaps.widened(rows, visible), visible);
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
      return Checkpoint.empty(Copies.inAnEpoch(data));
    }
    if (!request.resume()) {
      throw new BadInputException(
          existing.get() + " already exists; resume from it, or name another file.");
    }
    Checkpoint checkpoint = Checkpoint.read(existing.get(), data.rows());
    RunIdentity.requireSame(checkpoint, identity);

    return checkpoint;
  }

  public Settings settings() {
    return settings;
  }

  /** Trains, and returns the model with a record of its origin. */
  public Model run() {
    Checkpoint checkpoint = startingPoint();
    Settings inForce = Pace.resumed(settings, checkpoint, checkpoint.epochRows());
    if (checkpoint.epochRows() != data.rows()) {
      request
          .monitor()
          .note(
              "By their weights, the %d rows make an epoch of %d."
                  .formatted(data.rows(), checkpoint.epochRows()));
    }
    if (request.resume()) {
      request.monitor().resumed(checkpoint.history());
    }
    try (ThreadTeam team = team()) {
      Injector injector = assemble(inForce, checkpoint, team);
      Trainer trainer = Wiring.instance(injector, Trainer.class);
      EngineJob job = Wiring.instance(injector, EngineJob.class);
      // In the engine's own loop, the trainer is not to blame for the caller's monitor or data.
      Model model =
          trainer instanceof GradientTrainer || trainer instanceof StagedTrainer
              ? trainer.train(job)
              : new Guard(Trainer.class, trainer)
                  .get(() -> Objects.requireNonNull(trainer.train(job), "no model"));
      IgnoredSettings.warning(trainer, request.settings(), job.handedOn(), request.plugins())
          .ifPresent(message -> request.monitor().warning("ignored-settings", message));
      return recorded(model, inForce, team);
    }
  }

  /** Begins a training that the caller will feed, and whose team it has to close. */
  public FedStage begin() {
    if (request.checkpoint().isPresent() || validation.isPresent()) {
      throw new BadInputException(
          "A training that is fed batch by batch has no checkpoints or validation; leave them out,"
              + " and save or evaluate its model when you like.");
    }
    ThreadTeam team = team();
    Checkpoint none = startingPoint();
    Injector injector = assemble(settings, none, team);
    Trainer named = Wiring.instance(injector, Trainer.class);
    if (!(named instanceof GradientTrainer trainer)) {
      throw new BadInputException(
          "Trainer '%s' cannot be fed batch by batch; choose one that trains a single layer, such as `trainer=pcd`."
              .formatted(named.name()));
    }
    Injector stage = Wiring.instance(injector, EngineJob.class).fed(trainer);
    return new FedStage(
        Wiring.instance(stage, Learner.class),
        Wiring.instance(stage, Epochs.class),
        Feed.of(data, visible),
        visible,
        team,
        request.data().metadata(),
        model -> recorded(model, settings, team));
  }

  private ThreadTeam team() {
    return ThreadTeam.of(settings.find(TrainingSettings.THREADS), request.monitor());
  }

  private Injector assemble(Settings inForce, Checkpoint checkpoint, ThreadTeam team) {
    request
        .start()
        .flatMap(model -> WarmStart.warning(model, request.data()))
        .ifPresent(message -> request.monitor().warning("other-preprocessing", message));
    known.tell(request.monitor());
    RunRows rows =
        new RunRows(
            trainingFeed(inForce, checkpoint),
            validation.map(own -> Feed.of(own, visible)),
            visible);
    Checkpoints checkpoints =
        new Checkpoints(
            request.checkpoint(),
            checkpoint,
            identity,
            inForce.get(RunSettings.CHECKPOINT_SECONDS));
    return Guice.createInjector(new RunModule(request, rows, inForce, checkpoints, team));
  }

  private Feed trainingFeed(Settings inForce, Checkpoint checkpoint) {
    Feed feed = Feed.of(data, checkpoint.epochRows(), visible);
    return feed.isReal() && inForce.find(RunSettings.REDRAW).orElse(false)
        ? new DrawnFeed(feed, Address.of(inForce.get(TrainingSettings.SEED), Purpose.REDRAW, 0))
        : feed;
  }

  /** The model with what its start and its rows say of themselves, and a record of its origin. */
  private Model recorded(Model model, Settings inForce, ThreadTeam team) {
    Map<String, Object> origin =
        new TreeMap<>(
            Map.of(
                "lcd",
                Release.version(),
                "java",
                Runtime.version().toString(),
                "architecture",
                System.getProperty("os.arch"),
                "backend",
                Kernels.backend(),
                "threads",
                team.limit(),
                "rows",
                data.rows()));
    request
        .start()
        .ifPresent(start -> origin.put("started_from", ModelFormat.parametersHash(start)));
    if (known.missingCells() > 0) {
      origin.put("missing_cells", known.missingCells());
    }
    // Categories that were trained as plain bits no longer fit what their rows say of them.
    boolean asPrepared = request.data().categories().equals(visible.categories());
    return model
        .withMetadata(
            request
                .start()
                .<Map<String, String>>map(
                    start ->
                        start
                            .withFittedSteps(Optional.empty())
                            .withTrainingLogZ(OptionalDouble.empty())
                            .metadata())
                .orElse(Map.of()))
        .withMetadata(asPrepared ? request.data().metadata() : Map.of())
        .withMetadata(
            visible.classes() == 0
                ? Map.of()
                : Map.of(
                    Objective.METADATA_KEY, Json.write(Objective.of(inForce).generativeWeight())))
        .withMetadata(
            Map.of(
                ModelFormat.SETTINGS,
                Json.write(inForce.asMap()),
                "data_sha256",
                dataHash,
                "origin",
                Json.write(origin)));
  }
}
