package io.leancd.cli.internal.bench.paper;

import com.google.common.math.Quantiles;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.paper.Setup.Length;
import io.leancd.cli.internal.page.Page;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tables 1 and 2, in time and in operations. */
final class Tables {
  private static final String SKIP_ZEROS = "skip-zeros";

  private final Bench bench;
  private final List<String> samplers;
  private final List<Settings> ways;
  private final Rows binary = new Rows();
  private final Rows gaussian = new Rows();
  private final Rows operations = new Rows();

  Tables(Bench bench) {
    this.bench = bench;
    samplers = bench.settings().get(PaperSettings.SAMPLERS).stream().distinct().toList();
    ways =
        samplers.stream()
            .map(
                name ->
                    name.equals(SKIP_ZEROS)
                        ? Timer.sampler("pdp").with("pdp.reuse", false)
                        : Timer.sampler(name))
            .toList();
  }

  void measure(Setup data) {
    Experiment experiment = data.experiment();
    for (String trainer : bench.settings().get(PaperSettings.TRAINERS)) {
      Timer.warmUp(data.by(trainer, 2), ways, PaperSettings.warmUpSeconds(bench));
      for (int k : experiment.steps()) {
        if (bench.settings().get(PaperSettings.STEPS).contains(String.valueOf(k))) {
          measure(data.by(trainer, k), trainer, k);
        }
      }
    }
  }

  private void measure(Setup setup, String trainer, int k) {
    Experiment experiment = setup.experiment();
    String label = "%s %s-%s".formatted(experiment.name(), trainer, k);
    bench.monitor().note("Timing " + label + ".");
    Timer timer = new Timer(setup, ways);
    Length length = timer.lasting(PaperSettings.seconds(bench));
    List<List<Timed>> repeats =
        Stream.generate(() -> timer.run(length)).limit(PaperSettings.repeats(bench)).toList();

    Rows times = experiment.gaussian() ? gaussian : binary;
    times
        .add(label)
        .put("rows", length.rows())
        .put("epochs", length.epochs())
        .put("plain_seconds", median(repeats, runs -> runs.get(0).total(Timed.SECONDS)));
    operations.add(label);
    for (String sampler : samplers) {
      int at = place(sampler);
      List<Timed> first = repeats.get(0);
      times.put(sampler, median(repeats, runs -> runs.get(at).gain(Timed.SECONDS, runs.get(0))));
      experiment
          .published(trainer, sampler, k)
          .ifPresent(gain -> times.put("paper_" + sampler, gain));
      operations.put(sampler, first.get(at).gain(Timed.OPERATIONS, first.get(0)));
    }
    if (samplers.contains("adaptive")) {
      times.put("adaptive_over_best", adaptiveOverBest(repeats));
    }
  }

  /** The time of adaptive over that of the fastest of the others, plain included. */
  private double adaptiveOverBest(List<List<Timed>> repeats) {
    int adaptive = place("adaptive");
    return IntStream.rangeClosed(0, samplers.size())
        .filter(at -> at != adaptive && (at == 0 || at != place(SKIP_ZEROS)))
        .mapToDouble(
            at -> median(repeats, runs -> runs.get(at).gain(Timed.SECONDS, runs.get(adaptive))))
        .max()
        .orElseThrow();
  }

  /** A sampler's place among a repeat's runs, the first of which is plain. */
  private int place(String sampler) {
    return 1 + samplers.indexOf(sampler);
  }

  private static double median(List<List<Timed>> repeats, ToDoubleFunction<List<Timed>> figure) {
    return Quantiles.median().compute(repeats.stream().mapToDouble(figure).toArray());
  }

  void report(Result result, Page page) {
    binary.report("table_1", "Table 1: speed-up over plain in time, binary units", result, page);
    gaussian.report(
        "table_2", "Table 2: speed-up over plain in time, Gaussian units", result, page);
    operations.report(
        "operations", "Speed-up over plain in the multiply-adds of sampling", result, page);
  }
}
