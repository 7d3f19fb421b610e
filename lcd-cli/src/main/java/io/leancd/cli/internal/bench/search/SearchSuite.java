package io.leancd.cli.internal.bench.search;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** ML against CD, and each with and without the line search: the experiments of Zhang's slides. */
public final class SearchSuite {
  /** Real data cost too much for as many seeds as the 2 × 2 model gets. */
  private static final int MOST_SEEDS_ON_REAL_DATA = 3;

  private final List<Comparison> comparisons;
  private final List<String> notes = new ArrayList<>();

  /**
   * Runs the experiments.
   *
   * @param steps the length of ML's Gibbs run
   */
  public SearchSuite(
      int seeds, int steps, Optional<DataSet> nltcs, Optional<DataSet> mnist, Monitor monitor) {
    int few = Math.min(seeds, MOST_SEEDS_ON_REAL_DATA);
    List<Problem> problems = new ArrayList<>(List.of(Problem.toy(seeds, steps)));
    notes.add(
        "ML runs %d Gibbs steps a loop; the slides run 1000. Figures are medians over the seeds, on one thread."
            .formatted(steps));
    notes.add(
        "The target is %s nats below the true model for 2 x 2, and else where the first method ends."
            .formatted(Problem.TOLERANCE));
    nltcs.ifPresentOrElse(
        rows -> {
          problems.add(Problem.fullBatch("nltcs", first(rows, 1000), 8, 100, few, steps));
          problems.add(Problem.miniBatches("nltcs", rows, 8, 10, few));
        },
        () -> notes.add("There were no data for nltcs."));
    mnist.ifPresentOrElse(
        rows -> {
          problems.add(Problem.fullBatch("MNIST", first(rows, 500), 16, 30, 1, steps));
          problems.add(Problem.miniBatches("MNIST", first(rows, 10_000), 16, 10, few));
        },
        () -> notes.add("There were no data for MNIST."));
    comparisons = problems.stream().map(problem -> new Comparison(problem, monitor)).toList();
  }

  private static DataSet first(DataSet rows, int count) {
    return rows.select(IntStream.range(0, Math.min(count, rows.rows())).toArray());
  }

  /** What was cut or left out, and how to read the figures. */
  public List<String> notes() {
    return notes;
  }

  /** A row for each method on each problem. */
  public List<Map<String, Object>> rows() {
    return comparisons.stream().flatMap(comparison -> comparison.rows().stream()).toList();
  }

  /** Adds the notes, the table and the curves. */
  public Page addTo(Page page) {
    notes.forEach(page::paragraph);
    List<Map<String, Object>> rows = rows();
    List<String> header = rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    page.table(
        Stream.concat(
                Stream.of(header),
                rows.stream()
                    .map(row -> header.stream().map(name -> Text.of(row.get(name))).toList()))
            .toList());
    comparisons.forEach(comparison -> comparison.charts().forEach(page::chart));
    return page;
  }
}
