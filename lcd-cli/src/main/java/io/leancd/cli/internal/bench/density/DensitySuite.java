package io.leancd.cli.internal.bench.density;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Warning;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.Suite;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.Evaluation;
import io.leancd.core.Likelihood;
import io.leancd.core.tuning.Search;
import io.leancd.core.tuning.Tuning;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.TrainingData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The usual search on each of the density benchmarks, and then one look at its test rows. */
public final class DensitySuite implements Suite {
  private static final List<String> PARTS = List.of("train", "valid", "test");
  private static final int FOLDERS_DEEP = 3;
  private static final int RUNS = 100;
  private static final int TEMPERATURES = 14_500;
  private static final int QUICK_TEMPERATURES = 1000;
  private static final double QUICK_MINUTES = 0.05;

  private static final Setting<Double> MINUTES =
      Setting.positive("bench.minutes", "Time for the search on each density benchmark")
          .orElse(4.0);
  private static final Setting<List<String>> SETS =
      Setting.choice(
              "bench.only",
              "The density benchmarks to run; all that are found unless set",
              DensitySet.ALL.stream().map(DensitySet::name).toArray(String[]::new))
          .list();

  @Override
  public String name() {
    return "density";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(MINUTES, SETS);
  }

  @Override
  public void run(Bench bench, Result result, Page page) {
    Path folder =
        Path.of(
            bench
                .settings()
                .find(Bench.FOLDER)
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "The density benchmarks need the folder of their files: lcd bench"
                                + " density DIR")));
    List<Path> files = filesIn(folder);
    Map<Boolean, List<DensitySet>> found =
        DensitySet.ALL.stream()
            .filter(
                set ->
                    bench
                        .settings()
                        .find(SETS)
                        .map(names -> names.contains(set.name()))
                        .orElse(true))
            .collect(
                Collectors.partitioningBy(
                    set -> PARTS.stream().allMatch(part -> set.find(part, files).isPresent())));
    List<DensitySet> sets = found.getOrDefault(true, List.of());
    List<String> missing =
        found.getOrDefault(false, List.of()).stream().map(DensitySet::name).toList();
    if (!missing.isEmpty()) {
      String message =
          "%s lacks the files of %s; each set needs NAME.train.data, NAME.valid.data and NAME.test.data, which may end in .gz."
              .formatted(folder, Text.of(missing));
      if (sets.isEmpty()) {
        throw new BadInputException(message);
      }
      bench.monitor().warning("missing-sets", message);
      page.warning(message);
    }
    List<Map<String, Object>> rows = sets.stream().map(set -> row(bench, set, files)).toList();
    long beaten = rows.stream().filter(row -> Boolean.TRUE.equals(row.get("beats"))).count();
    result.put("beaten", beaten).put("no_data_for", missing).put("sets", rows);
    page.paragraph(
            ("LCD beats the published figure on %d of %d sets. Figures are test log-likelihoods in"
                 + " nats a row: exact, or the lower of AIS and reverse AIS. Settings were chosen"
                 + " on the validation rows. A published figure is the best in three papers, and"
                 + " not a proven record.")
                .formatted(beaten, rows.size()))
        .table(Result.cells(rows))
        .lines(sets.stream().map(set -> set.name() + ": " + set.source()).toList());
  }

  private static List<Path> filesIn(Path folder) {
    try (Stream<Path> files = Files.walk(folder, FOLDERS_DEEP, FileVisitOption.FOLLOW_LINKS)) {
      return files.sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          "Cannot read the folder %s; name the one that holds the benchmarks' files."
              .formatted(folder),
          e);
    }
  }

  private static Map<String, Object> row(Bench bench, DensitySet set, List<Path> files) {
    long start = System.nanoTime();
    Function<String, String> file = part -> set.find(part, files).orElseThrow().toString();
    Settings threads = bench.settings().filter(TrainingSettings.THREADS.key()::equals);
    DataLoader loader = DataLoader.create(bench.plugins(), Monitor.SILENT);
    TrainingData data =
        loader.forTuning(
            Settings.defaults()
                .with(DataSettings.PATH, file.apply("train"))
                .with(DataSettings.VALIDATION, file.apply("valid")));
    Search search =
        Tuning.on(data.training())
            .validation(data.validation().orElseThrow())
            .minutes(bench.isQuick() ? QUICK_MINUTES : bench.settings().get(MINUTES))
            .settings(threads)
            .plugins(bench.plugins())
            .monitor(bench.monitor())
            .run();

    DataSet test =
        loader.forEvaluation(
            search.model(), Settings.defaults().with(DataSettings.PATH, file.apply("test")));
    Evaluation evaluation =
        Evaluation.of(search.model())
            .runs(RUNS)
            .temperatures(bench.isQuick() ? QUICK_TEMPERATURES : TEMPERATURES)
            .settings(threads)
            .plugins(bench.plugins())
            .monitor(bench.monitor());
    Likelihood forward = evaluation.logLikelihood(test);
    boolean exact = forward.logZ().method().equals("exact");
    double upper = forward.perRow().value();
    double reverse =
        exact ? upper : evaluation.method("raise").logLikelihood(test).perRow().value();
    double figure = Math.min(upper, reverse);

    Map<String, Object> row = new LinkedHashMap<>();
    row.put("set", set.name());
    row.put("published", set.published());
    row.put("log_likelihood", figure);
    row.put("beats", figure > set.published());
    row.put("method", exact ? "exact" : reverse < upper ? "raise" : "ais");
    row.put("other_direction", Math.max(upper, reverse));
    forward.rowsStandardError().ifPresent(error -> row.put("rows_standard_error", error));
    row.put("faults", search.best().faults().stream().map(Warning::code).toList());
    row.put("trials", search.trials().size());
    row.put("seconds", Math.round((System.nanoTime() - start) / 1e9));
    row.putAll(search.best().settings().asMap());
    bench
        .monitor()
        .note(
            String.format(
                Locale.ROOT,
                "%s: %.3f on the test rows, against the published %.2f.",
                set.name(),
                figure,
                set.published()));
    return row;
  }
}
