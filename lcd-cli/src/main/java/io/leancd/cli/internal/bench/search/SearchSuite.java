package io.leancd.cli.internal.bench.search;

import io.leancd.api.DataSet;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.Suite;
import io.leancd.cli.internal.page.Page;
import io.leancd.datasets.DataSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** ML against CD, and each with and without the line search: the experiments of Zhang's slides. */
public final class SearchSuite implements Suite {
  /** Real data cost too much for as many seeds as the 2 × 2 model gets. */
  private static final int MOST_SEEDS_ON_REAL_DATA = 3;

  private static final Setting<Integer> SEEDS =
      Setting.integer("bench.seeds", "Seeds for the line search's 2 x 2 model", 1, 1000).orElse(20);
  private static final Setting<Integer> STEPS =
      Setting.integer(
          "bench.ml-steps",
          "Gibbs steps in a loop of ML; 1000 unless set, or 20 if quick",
          1,
          100_000);
  private static final Setting<String> NLTCS =
      Setting.text("bench.nltcs", "A file with the training rows of nltcs");

  @Override
  public String name() {
    return "line-search";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(SEEDS, STEPS, NLTCS);
  }

  @Override
  public void run(Bench bench, Result result, Page page) {
    int seeds = bench.settings().get(SEEDS);
    int few = Math.min(seeds, MOST_SEEDS_ON_REAL_DATA);
    int steps = bench.settings().find(STEPS).orElse(bench.isQuick() ? 20 : 1000);
    List<Problem> problems = new ArrayList<>(List.of(Problem.toy(seeds, steps)));
    List<String> missing = new ArrayList<>();
    if (bench.settings().find(NLTCS).isPresent()) {
      DataSet rows = binarised(bench, bench.settings().get(NLTCS));
      problems.add(Problem.fullBatch("nltcs", first(rows, 1000), 8, 100, few, steps));
      problems.add(Problem.miniBatches("nltcs", rows, 8, 10, few));
    } else {
      missing.add("nltcs");
    }
    if (bench.sets().isPresent("mnist")) {
      DataSet rows = binarised(bench, "mnist");
      problems.add(Problem.fullBatch("MNIST", first(rows, 500), 16, 30, 1, steps));
      problems.add(Problem.miniBatches("MNIST", first(rows, 10_000), 16, 10, few));
    } else {
      missing.add("mnist");
    }
    if (!missing.isEmpty()) {
      page.warning("No data for " + Text.of(missing) + ".");
    }
    page.paragraph(
        ("ML runs %d Gibbs steps a loop. Figures are medians over the seeds, on one thread. The"
             + " target is %s nats below the true model for 2 x 2, and else where the first method"
             + " ends.")
            .formatted(steps, Problem.TOLERANCE));
    result.put("ml_steps", steps).put("no_data_for", missing);
    report(
        problems.stream().map(problem -> new Comparison(problem, bench.monitor())).toList(),
        result,
        page);
  }

  private static DataSet binarised(Bench bench, String path) {
    return bench.load(
        Settings.defaults().with(DataSettings.PATH, path).with(DataSettings.BINARIZE, "threshold"));
  }

  private static DataSet first(DataSet rows, int count) {
    return rows.select(IntStream.range(0, Math.min(count, rows.rows())).toArray());
  }

  private static void report(List<Comparison> comparisons, Result result, Page page) {
    List<Map<String, Object>> rows =
        comparisons.stream().flatMap(comparison -> comparison.rows().stream()).toList();
    result.put("methods", rows);
    page.table(Result.cells(rows));
    comparisons.forEach(comparison -> comparison.charts().forEach(page::chart));
  }
}
