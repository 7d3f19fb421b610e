package io.leancd.cli.internal.report;

import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import io.leancd.cli.internal.page.Chart;
import io.leancd.cli.internal.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Charts of the figures that each epoch reported, for one run or several. */
final class Curves {
  private static final int MOST_POINTS = 500;

  private record Plot(String title, String unit, List<Line> lines) {
    static Plot of(String title, String unit, String figure) {
      return new Plot(title, unit, List.of(Line.of(figure, "")));
    }

    static Plot withValidation(String title, String unit, String figure) {
      return new Plot(
          title,
          unit,
          List.of(Line.of(figure, "training"), Line.of(Metrics.VALIDATION + figure, "validation")));
    }
  }

  /** A line's value is NaN in an epoch that did not measure it. */
  private record Line(String label, ToDoubleFunction<EpochReport> value) {
    static Line of(String figure, String label) {
      return new Line(label, epoch -> number(epoch, figure));
    }
  }

  private static final List<Plot> LEARNING =
      List.of(
          Plot.withValidation(
              "Log-likelihood (higher is better)", "nats a row", Metrics.LOG_LIKELIHOOD),
          Plot.withValidation(
              "Log pseudo-likelihood (higher is better)", "nats a row", Metrics.PSEUDO_LIKELIHOOD),
          Plot.withValidation("Error on the target", "share", Metrics.CLASS_ERROR),
          Plot.withValidation("Reconstruction error", "error", Metrics.RECONSTRUCTION_ERROR),
          Plot.of("Largest weight", "size", Metrics.MAX_WEIGHT),
          Plot.of("Learning rate", "rate", Metrics.RATE));

  private static final List<Plot> WORK =
      List.of(
          new Plot("Multiply-adds avoided", "share", List.of(new Line("", Curves::shareAvoided))),
          new Plot(
              "Units flipped in a Gibbs step",
              "share",
              List.of(
                  Line.of(Metrics.FLIPPED_VISIBLE, "visible"),
                  Line.of(Metrics.FLIPPED_HIDDEN, "hidden"))),
          Plot.of("Units decided by bounds", "share", Metrics.DECIDED_BY_BOUNDS),
          Plot.of("Training time", "seconds", Metrics.SECONDS));

  /** Every stage of every run, under a name that is empty if there is only one. */
  private final List<Stage> stages = new ArrayList<>();

  /** Takes each run's epochs under its name, which may be empty if there is only one. */
  Curves(Map<String, List<EpochReport>> runs) {
    runs.forEach(
        (run, epochs) ->
            Stage.split(epochs)
                .forEach(
                    stage -> stages.add(new Stage(joined(run, stage.name()), stage.epochs()))));
  }

  void addLearning(Page page) {
    page.heading("Learning curves")
        .paragraph(
            "The pseudo-likelihood and the reconstruction error are measured on a few fixed rows"
                + " (monitor.rows). Trust their trends: their levels, and the gap between training"
                + " and validation, are rough. 'lcd evaluate' measures every row.");
    LEARNING.forEach(plot -> page.chart(chart(plot)));
  }

  /** A chart of nothing but zeros, as of bounds that were not used, is left out. */
  void addWork(Page page) {
    WORK.stream()
        .filter(
            plot ->
                stages.stream()
                    .flatMap(stage -> stage.epochs().stream())
                    .anyMatch(
                        epoch ->
                            plot.lines().stream()
                                .anyMatch(line -> line.value().applyAsDouble(epoch) > 0)))
        .forEach(plot -> page.chart(chart(plot).fromZero()));
  }

  /** Among several, a run or stage has one colour in every chart, and its second line is dashed. */
  private Chart chart(Plot plot) {
    Chart chart = Chart.lines(plot.title(), "epoch", plot.unit());
    boolean several = stages.size() > 1;
    for (int stage = 0; stage < stages.size(); stage++) {
      for (int place = 0; place < plot.lines().size(); place++) {
        Line line = plot.lines().get(place);
        List<EpochReport> measured =
            stages.get(stage).epochs().stream()
                .filter(epoch -> !Double.isNaN(line.value().applyAsDouble(epoch)))
                .toList();
        List<EpochReport> shown =
            Arrays.stream(Picks.evenly(measured.size(), MOST_POINTS))
                .mapToObj(measured::get)
                .toList();
        String name = joined(stages.get(stage).name(), line.label());
        chart.series(
            name.isEmpty() ? plot.unit() : name,
            shown.stream().mapToDouble(EpochReport::epoch).toArray(),
            shown.stream().mapToDouble(line.value()).toArray(),
            several ? stage : place,
            several && place > 0);
      }
    }
    return chart;
  }

  private static String joined(String first, String second) {
    return first + (first.isEmpty() || second.isEmpty() ? "" : ", ") + second;
  }

  private static double shareAvoided(EpochReport epoch) {
    double avoided = number(epoch, Metrics.MULTIPLY_ADDS_AVOIDED);
    return avoided / (avoided + number(epoch, Metrics.MULTIPLY_ADDS));
  }

  private static double number(EpochReport epoch, String figure) {
    return epoch.number(figure).orElse(Double.NaN);
  }
}
