package io.leancd.cli.internal.run;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.core.Training;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.TrainingData;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * All the settings of a training run, and which of them are for whom: the data's, the engine's, and
 * those that the command line keeps for itself.
 */
public record RunConfig(Settings all) {
  public static final Setting<String> OUT =
      Setting.text("out", "The run's folder, new or empty; a new one under runs/ unless set")
          .neutral();
  public static final Setting<String> INIT =
      Setting.text(
          "init.model",
          "A model file or a run's folder, whose weights and preprocessing the run starts from");
  private static final Setting<List<String>> PLUGINS =
      Setting.text("plugins", "Folders of plugin jars").list().neutral();
  public static final Setting<Boolean> REPORT =
      Setting.flag("report", "Write report.html after training").orElse(true).neutral();
  public static final Setting<Integer> REPORT_SAMPLES =
      Setting.integer(
              "report.samples", "Most samples that the report draws; 0 for none", 0, 100_000)
          .orElse(400)
          .neutral();
  public static final Setting<Integer> REPORT_STEPS =
      Setting.integer(
              "report.steps",
              "Gibbs steps from noise to each sample; unless set, 100 to 2000, by the length of the"
                  + " training",
              1,
              Integer.MAX_VALUE)
          .neutral();

  /** The settings that the command line keeps for itself. */
  public static final List<Setting<?>> OWN =
      List.of(OUT, INIT, PLUGINS, REPORT, REPORT_SAMPLES, REPORT_STEPS);

  /** Each holds a file, or else the bare name of a data set or a variable. */
  private static final List<Setting<String>> FILES_OR_NAMES =
      List.of(
          DataSettings.PATH,
          DataSettings.VALIDATION,
          DataSettings.LABEL_FILE,
          DataSettings.WEIGHT_FILE);

  /** Reads a configuration file, whose relative paths start from its own folder. */
  public static RunConfig read(Path file) {
    return of(ConfigFile.read(file), Objects.requireNonNullElse(file.getParent(), Path.of("")));
  }

  /** Takes the settings of a command line. */
  public static RunConfig of(Settings given, List<Path> pluginFolders) {
    return of(
        pluginFolders.isEmpty()
            ? given
            : given.with(PLUGINS, pluginFolders.stream().map(Path::toString).toList()),
        Path.of(""));
  }

  private static RunConfig of(Settings given, Path base) {
    Map<String, Object> values = new HashMap<>(given.asMap());
    // Whoever has typed --data F expects "data: F" to work.
    Object shorthand = values.remove("data");
    if (shorthand != null && values.put(DataSettings.PATH.key(), shorthand) != null) {
      throw new BadInputException("Both 'data' and 'data.path' are given; keep one.");
    }
    return new RunConfig(Settings.of(values)).resolvedAgainst(base);
  }

  private RunConfig resolvedAgainst(Path base) {
    Map<String, Object> paths = new HashMap<>();
    for (Setting<String> setting : FILES_OR_NAMES) {
      all.find(setting)
          .filter(
              value ->
                  !value.matches("[\\w:-]*")
                      || (!value.contains(":") && Files.isRegularFile(base.resolve(value))))
          .ifPresent(file -> paths.put(setting.key(), resolve(base, file)));
    }
    for (Setting<String> setting : List.of(OUT, INIT)) {
      all.find(setting).ifPresent(path -> paths.put(setting.key(), resolve(base, path)));
    }
    all.find(PLUGINS)
        .ifPresent(
            folders ->
                paths.put(
                    PLUGINS.key(), folders.stream().map(folder -> resolve(base, folder)).toList()));
    return new RunConfig(all.overriddenBy(Settings.of(paths)));
  }

  private static String resolve(Path base, String path) {
    if (path.isBlank()) {
      throw new BadInputException("A path in the settings is empty; give one or remove the key.");
    }
    return (path.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), path.substring(2))
            : base.resolve(path))
        .toString();
  }

  public RunConfig overriddenBy(RunConfig other) {
    return new RunConfig(all.overriddenBy(other.all));
  }

  public boolean namesData() {
    return all.has(DataSettings.PATH);
  }

  /** The files that the data settings name, or might: a bare name may be a set or a variable. */
  public List<Path> dataFiles() {
    return FILES_OR_NAMES.stream()
        .flatMap(setting -> all.find(setting).stream())
        .filter(name -> new File(name).isFile())
        .map(Path::of)
        .toList();
  }

  public Optional<RunFolder> folder() {
    return all.find(OUT).map(folder -> new RunFolder(Path.of(folder)));
  }

  public List<Path> pluginFolders() {
    return all.find(PLUGINS).orElse(List.of()).stream().map(Path::of).toList();
  }

  public Plugins loadPlugins() {
    return Plugins.withJarsIn(pluginFolders());
  }

  /** The run's rows, prepared as those of the model at which it starts, if there is one. */
  public TrainingData loadData(Optional<Model> start, Plugins plugins, Monitor monitor) {
    DataLoader loader = DataLoader.create(plugins, monitor);
    return start
        .map(model -> loader.forTraining(model, all))
        .orElseGet(() -> loader.forTraining(all));
  }

  /** The settings that lcd-core reads. */
  public Settings engine() {
    return all.filter(
        key -> !key.startsWith("data.") && OWN.stream().noneMatch(own -> own.key().equals(key)));
  }

  /** Every setting of a run. */
  public static List<Setting<?>> known(Plugins plugins) {
    List<Setting<?>> known = new ArrayList<>(OWN);
    known.addAll(DataLoader.create(plugins, Monitor.SILENT).knownSettings());
    known.addAll(Training.knownSettings(plugins));
    return known;
  }

  /** Refuses unknown keys and bad values, before any time is spent on reading data. */
  public void check(Plugins plugins) {
    List<Setting<?>> known = known(plugins);
    // The engine checks a stage's own keys, once it knows the stages.
    Settings plain = all.filter(key -> !key.startsWith("layers.") && !key.startsWith("joint."));
    plain.requireKnown(known);
    plain.resolve(known);
  }

  /**
   * Writes a file that repeats the run from any directory, into a folder of its own.
   *
   * @param resolved the settings that the engine and the data loader say are in force
   */
  public void write(Path file, Settings resolved) {
    write(file, "Every setting of this run. To repeat it, give this file to: lcd train", resolved);
  }

  /** The same under another comment. */
  public void write(Path file, String comment, Settings resolved) {
    Settings absolute = resolvedAgainst(Path.of("").toAbsolutePath()).all;
    ConfigFile.write(
        file,
        comment,
        absolute.resolve(OWN).overriddenBy(resolved).filter(key -> !key.equals(OUT.key())));
  }
}
