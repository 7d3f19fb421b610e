package io.leancd.cli.internal.train;

import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Failures;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.ModelArgument;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.VectorModule;
import io.leancd.cli.internal.report.ModelProbe;
import io.leancd.cli.internal.report.RunRecord;
import io.leancd.cli.internal.report.RunReport;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.cli.internal.run.RunFolder;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.TrainingData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lcd train}. */
@Command(
    name = "train",
    description = "Train a model, and leave it in a folder with its settings, metrics and report.")
public final class TrainCommand extends LcdCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "CONFIG",
      description = "Settings in YAML or JSON; flags override them.")
  private @Nullable Path configFile;

  @Option(names = "--resume", description = "Go on with the run in --out, from its checkpoint.")
  private boolean resume;

  @Override
  public List<Flag> flags() {
    List<Setting<?>> engine = Training.knownSettings(Plugins.installed());
    return Flag.concat(
        DataFlags.TRAINING,
        DataFlags.FITTING,
        DataFlags.WEIGHING,
        List.of(
            new Flag("--out", "DIR", RunConfig.OUT),
            new Flag("--init", "MODEL", RunConfig.INIT),
            new Flag("--hidden", "N[,N...]", TrainingSettings.HIDDEN),
            new Flag("--hidden-type", "binary|gaussian|relu|drelu", TrainingSettings.HIDDEN_TYPE),
            new Flag("--visible", "binary|gaussian|categorical|table", TrainingSettings.VISIBLE),
            new Flag("--sigma", "X", TrainingSettings.SIGMA),
            new Flag("--trainer", "auto|ptt|renewed|cd|pcd|ml|dbn|dbm", TrainingSettings.TRAINER),
            Flag.among(engine, "--objective", "hybrid|discriminative|generative", "objective"),
            new Flag("-k", "N", TrainingSettings.K),
            new Flag("--chains", "N", TrainingSettings.CHAINS),
            new Flag("--epochs", "N", TrainingSettings.EPOCHS),
            new Flag("--batch", "N", TrainingSettings.BATCH),
            new Flag("--rate", "X", TrainingSettings.RATE),
            new Flag("--step-size", "NAME", TrainingSettings.STEP_SIZE),
            Flag.among(engine, "--momentum", "X", "momentum"),
            Flag.among(engine, "--weight-decay", "X", "weight-decay"),
            new Flag("--bound", "NAME", TrainingSettings.BOUND),
            Flag.among(engine, "--symmetric", "", "symmetric"),
            Flag.toggle("--verify", TrainingSettings.VERIFY)),
        Flag.ENGINE);
  }

  @Override
  protected Result run() {
    RunConfig config = config();
    Plugins plugins = config.loadPlugins();
    config.check(plugins);
    Optional<Model> start = config.all().find(RunConfig.INIT).map(TrainCommand::modelToStartFrom);
    TrainingData data = config.loadData(start, plugins, monitor());
    if (JobSize.isTiny(config.all(), data.training())) {
      VectorModule.leaveUnused();
    }

    Training prepared =
        Training.on(data.training())
            .settings(config.engine())
            .plugins(plugins)
            .metadata(data.preprocessing().toMetadata());
    prepared = start.map(prepared::startingFrom).orElse(prepared);
    prepared = data.validation().map(prepared::validation).orElse(prepared);

    // No folder is made until the engine has accepted the data and the settings.
    if (config.folder().isEmpty()) {
      prepared.resolve();
    }
    RunFolder folder = config.folder().orElseGet(() -> RunFolder.createUnder(Path.of("runs")));
    boolean hasCheckpoint = Files.exists(folder.checkpoint());
    Training recorded =
        prepared
            .checkpoint(folder.checkpoint())
            .monitor(new RunRecorder(folder.metrics(), monitor()));
    Training training = hasCheckpoint ? recorded.resume() : recorded;
    // This also refuses a resume that does not fit, before any file has changed.
    Settings resolved = training.resolve().overriddenBy(data.settings());

    try (RunFolder.Lock unused = folder.lock(monitor())) {
      folder.requireUsable(resume);
      folder.removePartialFiles();
      config.write(folder.config(), resolved);
      if (!hasCheckpoint) {
        folder.metrics().rewrite(List.of());
      }
      RunRecord run = RunRecord.of(folder, Optional.of(trainAndSave(training, folder)));
      Result result = new Result().put("folder", folder.path()).put("model", folder.model());
      conclude(run, data, plugins, folder, result);
      return result.putAll(run.summary());
    }
  }

  /** The file's settings, or those of the run to resume, under those of the command line. */
  private RunConfig config() {
    RunConfig given = RunConfig.of(settings(), pluginFolders());
    RunConfig config = configFile == null ? given : RunConfig.read(configFile).overriddenBy(given);
    config.folder().ifPresent(folder -> folder.requireUsable(resume));
    if (resume) {
      RunFolder folder =
          config
              .folder()
              .orElseThrow(
                  () -> new BadInputException("--resume needs the run's folder; add --out DIR."));
      if (configFile == null && folder.hasRun()) {
        return folder.readConfig().overriddenBy(given);
      }
      if (folder.hasRun()) {
        Settings rules = folder.readConfig().all().filter(DataSettings.RULES.key()::equals);
        config = new RunConfig(rules).overriddenBy(config);
      }
      if (!config.namesData()) {
        throw new BadInputException(
            "%s holds no run to resume; check --out, or repeat the run's whole command, with its --data."
                .formatted(folder.path()));
      }
    }
    return config;
  }

  private Model trainAndSave(Training training, RunFolder folder) {
    terminal().cancellation().setHasWorkToSave(true);
    try {
      Model model = training.run();

      ModelFiles.save(model, folder.model());
      return model;
    } catch (CancellationException stopped) {
      throw new LcdException(
          Files.exists(folder.checkpoint())
              ? "Stopped, with a checkpoint. To go on: " + folder.resumeCommand()
              : "Stopped, with no checkpoint. To begin again: " + folder.resumeCommand(),
          stopped);
    } finally {
      terminal().cancellation().setHasWorkToSave(false);
    }
  }

  /**
   * The model is safe by now, so a check or a report that fails, even for lack of memory, is only a
   * warning.
   */
  private void conclude(
      RunRecord run, TrainingData data, Plugins plugins, RunFolder folder, Result result) {
    try {
      run.warnings().forEach(warning -> warning.tell(monitor()));
      ModelProbe probe =
          new ModelProbe(run.model().orElseThrow(), data, run.config().all(), plugins, monitor());
      result.put("verdict", probe.verdict().summary());
      if (run.config().all().get(RunConfig.REPORT)) {
        RunReport.page(run, Optional.of(probe), this::spelled).write(folder.report());
        result.put("report", folder.report());
      }
    } catch (RuntimeException | OutOfMemoryError | LinkageError failure) {
      monitor()
          .warning(
              "no-report",
              "The model is saved, but not its report. %s To try again: lcd report %s"
                  .formatted(Failures.describe(failure), Text.shellWord(folder.path())));
    }
  }

  private static Model modelToStartFrom(String name) {
    try {
      return ModelFiles.load(ModelArgument.locate(Path.of(name)));
    } catch (BadInputException e) {
      throw new BadInputException("The model to start from (--init): " + e.getMessage(), e);
    }
  }
}
