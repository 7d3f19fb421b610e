package io.leancd.cli.internal.train;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.ClusterOption;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.cli.internal.run.RunFolder;
import io.leancd.core.ModelFiles;
import io.leancd.core.tuning.Search;
import io.leancd.core.tuning.Trial;
import io.leancd.core.tuning.Tuning;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.TrainingData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lcd tune}. */
@Command(
    name = "tune",
    description =
        "Search for the best settings, and leave the best model in a folder with a report of all"
            + " trials.")
public final class TuneCommand extends LcdCommand {
  private static final int TRIALS_PRINTED = 10;

  @Parameters(
      arity = "0..1",
      paramLabel = "CONFIG",
      description =
          "Settings in YAML or JSON; flags override them. A setting that is given is not varied.")
  private @Nullable Path configFile;

  @Option(
      names = "--vary",
      paramLabel = "KEY[=VALUES]",
      description =
          "Search over this setting, and no unnamed one: hidden=16,64 or rate=0.01..1, or hidden"
              + " alone for the usual values. May be repeated.")
  private List<String> varied = new ArrayList<>();

  @Option(names = "--resume", description = "Go on with the search in --out.")
  private boolean resume;

  @Mixin private ClusterOption cluster = new ClusterOption();

  @Override
  public List<Flag> flags() {
    return Flag.concat(
        List.of(
            new Flag("--minutes", "N", Tuning.MINUTES),
            new Flag("--trials", "N", Tuning.TRIALS),
            new Flag("--seeds", "N[,N...]", Tuning.SEEDS)),
        new TrainCommand()
            .flags().stream().filter(flag -> !flag.setting().equals(RunConfig.INIT)).toList());
  }

  @Override
  public List<Setting<?>> knownSettings() {
    return Tuning.knownSettings();
  }

  @Override
  protected Result run() {
    RunConfig config = config();
    RunConfig ofTraining = new RunConfig(config.all().filter(key -> !key.startsWith("tune.")));
    Plugins plugins = config.loadPlugins();
    ofTraining.check(plugins);
    config.all().resolve(knownSettings());
    if (config.all().has(RunConfig.INIT)) {
      throw new BadInputException(
          "A search trains each model from its beginning; remove 'init.model'.");
    }
    TrainingData data = DataLoader.create(plugins, monitor()).forTuning(ofTraining.all());
    Tuning tuning =
        Tuning.on(data.training())
            .validation(data.validation().orElseThrow())
            .settings(config.engine())
            .plugins(plugins)
            .monitor(monitor());
    // No folder is made or changed until the engine has accepted all, and the cluster has answered.
    config.folder().map(RunFolder::path).map(tuning::folder).orElse(tuning).check();
    return cluster.around(
        config.pluginFolders(),
        workers -> {
          RunFolder folder =
              config.folder().orElseGet(() -> RunFolder.createUnder(Path.of("runs")));
          try (RunFolder.Lock unused = folder.lock(monitor())) {
            requireUsable(folder);
            folder.removePartialFiles();
            config.write(
                folder.search(),
                "The settings of this search. To repeat it, give this file to: lcd tune",
                data.settings());
            folder.reopenSearch();
            Search search = search(workers.map(tuning::cluster).orElse(tuning), folder);
            ofTraining.write(folder.config(), search.settings().overriddenBy(data.settings()));
            SearchReport.page(search, data.validation().orElseThrow().rows(), this::spelled)
                .write(folder.frontPage());
            return result(search, folder);
          }
        });
  }

  private void requireUsable(RunFolder folder) {
    if (!(resume && folder.hasSearch())) {
      if (folder.hasRun() && !folder.hasSearch()) {
        throw new BadInputException(
            "The folder %s holds a training run; give --out a new or empty one."
                .formatted(folder.path()));
      }
      folder.requireUsable(false);
    }
  }

  /** The file's settings, or those of the search to resume, under those of the command line. */
  private RunConfig config() {
    RunConfig given = RunConfig.of(settings().overriddenBy(axes()), pluginFolders());
    RunConfig config = configFile == null ? given : under(given, RunConfig.read(configFile));
    config.folder().ifPresent(this::requireUsable);
    if (!resume) {
      return config;
    }
    RunFolder folder =
        config
            .folder()
            .orElseThrow(
                () -> new BadInputException("--resume needs the search's folder; add --out DIR."));
    if (!folder.hasSearch() && !config.namesData()) {
      throw new BadInputException(
          "%s holds no search to resume; check --out, or repeat the whole command, with its --data."
              .formatted(folder.path()));
    }
    return folder.hasSearch() ? under(config, RunConfig.read(folder.search())) : config;
  }

  /**
   * A budget takes the place of either kind, and a varied setting that of a fixed one, or the
   * reverse.
   */
  private static RunConfig under(RunConfig given, RunConfig earlier) {
    Set<String> replaced = new HashSet<>(given.all().under(Tuning.VARY).asMap().keySet());
    given.all().asMap().keySet().forEach(key -> replaced.add(Tuning.VARY + "." + key));
    if (given.all().has(Tuning.MINUTES) || given.all().has(Tuning.TRIALS)) {
      replaced.addAll(List.of(Tuning.MINUTES.key(), Tuning.TRIALS.key()));
    }
    return new RunConfig(earlier.all().filter(key -> !replaced.contains(key))).overriddenBy(given);
  }

  private Settings axes() {
    Map<String, String> axes = new HashMap<>();
    for (String axis : varied) {
      List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(axis);
      if (axes.put(Tuning.VARY + "." + parts.get(0), Iterables.get(parts, 1, "auto")) != null) {
        throw new BadInputException(
            "--vary names '%s' twice; give all its values at once, as in hidden=16,64."
                .formatted(parts.get(0)));
      }
    }
    return Settings.of(axes);
  }

  private Search search(Tuning tuning, RunFolder folder) {
    terminal().cancellation().setHasWorkToSave(true);
    try {
      return tuning.folder(folder.path()).run();
    } catch (CancellationException stopped) {
      throw new LcdException(
          "Stopped; the runs that had ended are kept. To go on: " + folder.resumeCommand(),
          stopped);
    } finally {
      terminal().cancellation().setHasWorkToSave(false);
    }
  }

  private static Result result(Search search, RunFolder folder) {
    List<Map<String, Object>> trials = search.trials().stream().map(Trial::figures).toList();
    Map<String, Object> files =
        ImmutableMap.of(
            "folder",
            folder.path(),
            "model",
            folder.model(),
            "config",
            folder.config(),
            "report",
            folder.frontPage());
    return new Result()
        .putAll(files)
        .put("parameters_sha256", ModelFiles.parametersHash(search.model()))
        .put("measure", search.measure())
        .put("summary", search.summary())
        .put("best", trials.get(0))
        .put("trials", trials)
        .asText(
            Text.columns(
                    SearchReport.table(search.trials().stream().limit(TRIALS_PRINTED).toList()))
                + "\n"
                + Text.wrapped(search.summary(), 100).strip()
                + "\n\n"
                + Text.columns(
                    files.entrySet().stream()
                        .map(file -> List.of(file.getKey(), Text.of(file.getValue().toString())))
                        .toList()));
  }
}
