package io.leancd.cli.internal.bench.paper;

import io.leancd.api.Metrics;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.paper.Setup.Length;
import io.leancd.cli.internal.page.Chart;
import io.leancd.cli.internal.page.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Figures 3 to 5: how the gains and the flips change from epoch to epoch on MNIST. */
final class Figures {
  private static final int ROWS = 10_000;

  /** The paper gives no initial weights, but its Figure 3 needs small ones. */
  private static final double DEVIATION = 0.001;

  private static final List<Settings> WAYS =
      List.of(Timer.sampler("bound"), Timer.sampler("pdp"), Timer.boundByOperations());

  private final Map<String, Chart> charts = new LinkedHashMap<>();
  private final Rows first = new Rows();
  private final Rows last = new Rows();

  Figures(Setup mnist) {
    Bench bench = mnist.bench();
    Setup small = mnist.with("init.deviation", DEVIATION);
    Timer.warmUp(small.by("cd", 2), WAYS, PaperSettings.warmUpSeconds(bench));
    for (int k : mnist.experiment().steps()) {
      String run = "CD-" + k;
      bench.monitor().note("Drawing the figures of " + run + ".");
      List<Timed> runs =
          new Timer(small.by("cd", k), WAYS)
              .run(new Length(ROWS, PaperSettings.figureEpochs(bench)));
      Timed plain = runs.get(0);
      first.add(run);
      last.add(run);
      plot(
          run,
          "bound",
          "Figure 3: bound, in time",
          "speed-up",
          runs.get(1).gains(Timed.SECONDS, plain));
      plot(
          run,
          "decided",
          "Figure 3: units that bounds decide",
          "share",
          runs.get(3).each(Timed.DECIDED));
      plot(
          run,
          Metrics.FLIPPED_VISIBLE,
          "Figure 4: visible units that flip",
          "share",
          plain.each(Metrics.FLIPPED_VISIBLE));
      plot(
          run,
          Metrics.FLIPPED_HIDDEN,
          "Figure 4: hidden units that flip",
          "share",
          plain.each(Metrics.FLIPPED_HIDDEN));
      plot(
          run,
          "pdp",
          "Figure 5: pdp, in time",
          "speed-up",
          runs.get(2).gains(Timed.SECONDS, plain));
      plot(
          run,
          "pdp_operations",
          "Figure 5: pdp, in multiply-adds",
          "speed-up",
          runs.get(2).gains(Timed.OPERATIONS, plain));
    }
  }

  private void plot(String run, String column, String title, String unit, double[] values) {
    charts
        .computeIfAbsent(column, unused -> Chart.lines(title, "epoch", unit))
        .series(run, IntStream.rangeClosed(1, values.length).asDoubleStream().toArray(), values);
    first.put(column, values[0]);
    last.put(column, values[values.length - 1]);
  }

  void report(Result result, Page page) {
    page.heading("Figures 3 to 5")
        .paragraph("%s rows of MNIST, from weights of deviation %s.".formatted(ROWS, DEVIATION));
    charts.values().forEach(page::chart);
    first.report("first_epoch", "The first epoch of the figures", result, page);
    last.report("last_epoch", "The last epoch of the figures", result, page);
  }
}
