package io.leancd.cli.internal.report;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.run.OutputFile;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.cli.internal.run.RunFolder;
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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lcd report}. */
@Command(name = "report", description = "Write a run's report again, or compare several runs.")
public final class ReportCommand extends LcdCommand {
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
    return result(file, RunReport.write(run, probe, file));
  }

  private Optional<ModelProbe> probe(Model model, RunConfig ofRun, Path file) {
    RunConfig config = ofRun.overriddenBy(RunConfig.of(settings(), pluginFolders()));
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
    List<Map<String, Object>> table = new ArrayList<>();
    named.forEach(
        (name, run) -> {
          Map<String, Object> row = new LinkedHashMap<>(Map.of("run", name));
          row.putAll(run.summary());
          table.add(row);
        });
    Path file = Objects.requireNonNullElse(out, Path.of("comparison.html"));
    return result(file, Comparison.write(named, file)).put("runs", table);
  }

  private Result result(Path file, List<String> warnings) {
    warnings.forEach(monitor()::warning);
    return new Result().put("report", file).put("warnings", warnings.size());
  }
}
