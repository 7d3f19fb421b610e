package io.leancd.cli.internal.report;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.api.Warning;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.run.OutputFile;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.cli.internal.run.RunFolder;
import io.leancd.core.Evaluation;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.Preprocessing;
import io.leancd.datasets.TrainingData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lcd report}. */
@Command(name = "report", description = "Write a run's report again, or compare several runs.")
public final class ReportCommand extends LcdCommand {
  private static final int RANKING_RUNS = 100;
  private static final int RANKING_TEMPERATURES = 5000;

  @Parameters(arity = "1..*", paramLabel = "DIR", description = "A run's folder.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "The page to write (default: DIR/report.html; for several runs, comparison.html).")
  private @Nullable Path out;

  @Override
  public List<Flag> flags() {
    return Flag.concat(
        List.of(
            DataFlags.DATA,
            new Flag(
                "--validation",
                "F",
                DataSettings.VALIDATION,
                "Held-out rows, in place of the run's own; several runs are ranked by them"),
            new Flag("--count", "N", RunConfig.REPORT_SAMPLES),
            new Flag("--steps", "N", RunConfig.REPORT_STEPS)),
        Flag.ENGINE);
  }

  @Override
  protected Result run() {
    settings().requireKnown(knownSettings());
    settings().resolve(knownSettings());
    if (out != null && !out.toString().matches("(?i).*\\.html?")) {
      throw new BadInputException("--out is %s; give the name of an .html file.".formatted(out));
    }
    List<RunFolder> runs =
        folders.stream().map(Path::normalize).distinct().map(RunFolder::new).toList();
    if (out != null) {
      OutputFile page = new OutputFile(out).requireWritable();
      runs.forEach(page::sparingTheDataOf);
    }
    return runs.size() == 1 ? report(runs.get(0)) : compare(runs);
  }

  private Result report(RunFolder folder) {
    RunRecord run = RunRecord.read(folder);
    Path file = Objects.requireNonNullElse(out, folder.report());
    Optional<ModelProbe> probe = run.model().flatMap(model -> probe(model, run.config(), file));
    RunReport.page(run, probe, this::spelled).write(file);
    run.warnings().forEach(warning -> warning.tell(monitor()));
    Result result =
        result(
            file,
            Stream.concat(
                    probe.stream().flatMap(found -> found.verdict().warnings().stream()),
                    run.warnings().stream())
                .toList());
    probe.ifPresent(found -> result.put("verdict", found.verdict().summary()));
    return result;
  }

  private Optional<ModelProbe> probe(Model model, RunConfig ofRun, Path file) {
    RunConfig config = withFlags(ofRun);
    Plugins plugins = config.loadPlugins();
    TrainingData data;
    try {
      data = trainingData(model, config, plugins);
    } catch (BadInputException unreadable) {
      if (Files.exists(file)) {
        throw new BadInputException(
            "%s A report without the data would replace %s; say where they are with --data, or give --out another file."
                .formatted(unreadable.getMessage(), file),
            unreadable);
      }
      monitor()
          .warning(
              "data-not-found",
              unreadable.getMessage()
                  + " The report will have no samples; --data says where the data are now.");
      return Optional.empty();
    }
    return Optional.of(new ModelProbe(model, data, config.all(), plugins, monitor()));
  }

  private TrainingData trainingData(Model model, RunConfig config, Plugins plugins) {
    // The run's model has the preprocessing of the one at which it started, which may be gone.
    TrainingData data =
        config.loadData(
            Optional.of(model).filter(own -> config.all().has(RunConfig.INIT)), plugins, monitor());
    if (!data.preprocessing().toMetadata().equals(Preprocessing.of(model).toMetadata())) {
      throw new BadInputException(
          data.training().file()
              + " no longer has the columns and ranges that the model was trained on.");
    }
    return data;
  }

  private Result compare(List<RunFolder> runFolders) {
    List<RunRecord> runs = runFolders.stream().map(RunRecord::read).toList();
    boolean namesDiffer = runs.stream().map(RunRecord::name).distinct().count() == runs.size();
    Map<String, RunRecord> named = new LinkedHashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      named.put(
          namesDiffer ? runs.get(run).name() : runFolders.get(run).path().toString(),
          runs.get(run));
    }
    Standings standings = Standings.of(named, this::rowsToRankBy, this::evaluation);
    List<Map<String, Object>> table = new ArrayList<>();
    named.forEach(
        (name, run) -> {
          Map<String, Object> row = new LinkedHashMap<>(Map.of("run", name));
          row.putAll(standings.of(name));
          row.putAll(run.summary());
          table.add(row);
        });
    Path file = Objects.requireNonNullElse(out, Path.of("comparison.html"));
    List<Warning> warnings = Comparison.write(named, standings, this::spelled, file);
    warnings.forEach(warning -> warning.tell(monitor()));
    return result(file, warnings).put("verdict", spelled(standings.verdict())).put("runs", table);
  }

  private RunConfig withFlags(RunConfig ofRun) {
    return ofRun.overriddenBy(RunConfig.of(settings(), pluginFolders()));
  }

  /** Those that are named, else the run's validation rows, else its training rows. */
  private Standings.Rows rowsToRankBy(RunRecord run) {
    Model model = run.model().orElseThrow();
    RunConfig config = withFlags(run.config());
    Optional<String> named = settings().find(DataSettings.VALIDATION);
    if (named.isPresent()) {
      return new Standings.Rows(
          DataLoader.create(config.loadPlugins(), monitor())
              .forEvaluation(model, Settings.defaults().with(DataSettings.PATH, named.get())),
          true);
    }
    TrainingData data = trainingData(model, config, config.loadPlugins());
    return new Standings.Rows(
        data.validation().orElse(data.training()), data.validation().isPresent());
  }

  private Evaluation evaluation(RunRecord run) {
    return Evaluation.of(run.model().orElseThrow())
        .plugins(plugins())
        .monitor(monitor())
        .runs(RANKING_RUNS)
        .temperatures(RANKING_TEMPERATURES)
        .settings(
            settings()
                .filter(
                    key ->
                        Flag.ENGINE.stream().anyMatch(flag -> flag.setting().key().equals(key))));
  }

  private static Result result(Path file, List<Warning> warnings) {
    return new Result().put("report", file).put("warnings", warnings.size());
  }
}
