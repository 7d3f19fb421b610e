package io.leancd.cli.internal.report;

import io.leancd.api.EpochReport;
import io.leancd.cli.internal.page.Chart;
import io.leancd.cli.internal.page.Page;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Charts of the figures that each epoch reported, for one run or several. */
final class Curves {
  private static final int MOST_POINTS = 500;

  /** A chart, and for each of its lines the figure and what to call it. */
  private record Plot(String title, String unit, List<Line> lines) {
    Plot(String title, String unit, Line... lines) {
      this(title, unit, List.of(lines));
    }

    static Plot withValidation(String title, String unit, String figure) {
      return new Plot(
          title,
          unit,
          new Line(figure, "training"),
          new Line("validation_" + figure, "validation"));
    }
  }

  private record Line(String figure, String label) {}

  private static final List<Plot> LEARNING =
      List.of(
          Plot.withValidation("Log-likelihood (higher is better)", "nats a row", "log_likelihood"),
          Plot.withValidation(
              "Log pseudo-likelihood (higher is better)", "nats a row", "pseudo_likelihood"),
          Plot.withValidation("Reconstruction error", "error", "reconstruction_error"),
          new Plot("Learning rate", "rate", new Line("rate", "rate")),
          new Plot("Largest weight", "size", new Line("max_weight", "weight")));

  private static final List<Plot> WORK =
      List.of(
          new Plot(
              "Multiply-adds",
              "count",
              new Line("multiply_adds", "done"),
              new Line("multiply_adds_avoided", "avoided")),
          new Plot(
              "Units in a Gibbs step",
              "share",
              new Line("flipped_visible", "visible flipped"),
              new Line("flipped_hidden", "hidden flipped"),
              new Line("decided_by_bounds", "decided by bounds")),
          new Plot("Training time", "seconds", new Line("seconds", "time")));

  private final Map<String, List<EpochReport>> runs;

  /** Takes each run's epochs under its name, which may be empty if there is only one. */
  Curves(Map<String, List<EpochReport>> runs) {
    this.runs = runs;
  }

  void addLearning(Page page) {
    LEARNING.forEach(plot -> page.chart(chart(plot)));
  }

  void addWork(Page page) {
    WORK.forEach(plot -> page.chart(chart(plot)));
  }

  private Chart chart(Plot plot) {
    Chart chart = Chart.lines(plot.title(), "epoch", plot.unit());
    runs.forEach(
        (run, epochs) -> {
          for (Stage stage : Stage.split(epochs)) {
            for (Line line : plot.lines()) {
              Stage measured = stage.with(line.figure());
              String name =
                  Stream.of(run, stage.name(), line.label())
                      .filter(part -> !part.isEmpty())
                      .collect(Collectors.joining(", "));
              chart.series(
                  name, thinned(measured.values("epoch")), thinned(measured.values(line.figure())));
            }
          }
        });
    return chart;
  }

  private static double[] thinned(double[] values) {
    return Arrays.stream(Picks.evenly(values.length, MOST_POINTS))
        .mapToDouble(point -> values[point])
        .toArray();
  }
}
