package io.leancd.cli.internal.bench.search;

import com.google.common.math.Quantiles;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.cli.internal.page.Chart;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Every method of a problem, run with every seed. Figures are medians over the seeds. */
final class Comparison {
  private final Problem problem;
  private final Map<String, List<Curve>> curves = new LinkedHashMap<>();
  private final double[] targets;

  Comparison(Problem problem, Monitor monitor) {
    this.problem = problem;
    // An untimed epoch of each method lets the JIT compile it.
    problem
        .methods()
        .values()
        .forEach(
            settings -> Curve.of(problem.rows().apply(0), settings.with("epochs", 1), monitor));
    targets = new double[problem.seeds()];
    for (int seed = 1; seed <= problem.seeds(); seed++) {
      DataSet rows = problem.rows().apply(seed);
      for (Map.Entry<String, Settings> method : problem.methods().entrySet()) {
        curves
            .computeIfAbsent(method.getKey(), name -> new ArrayList<>())
            .add(Curve.of(rows, method.getValue().with("seed", seed), monitor));
      }
      targets[seed - 1] = problem.target(seed, curves.values().iterator().next().get(seed - 1));
      monitor.progress(problem.name(), seed, problem.seeds());
    }
  }

  /** A row for each method. The figures of the target are absent if the median run missed it. */
  List<Map<String, Object>> rows() {
    return curves.entrySet().stream()
        .map(method -> row(method.getKey(), method.getValue()))
        .toList();
  }

  private Map<String, Object> row(String method, List<Curve> runs) {
    List<Curve.Point> ends = runs.stream().map(Curve::last).toList();
    List<Curve.Point> arrivals =
        IntStream.range(0, runs.size())
            .mapToObj(run -> runs.get(run).reaching(targets[run]))
            .toList();
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("problem", problem.name());
    row.put("method", method);
    row.put("loops", median(ends, Curve.Point::loops));
    row.put("seconds", median(ends, Curve.Point::seconds));
    row.put("log_likelihood", median(ends, Curve.Point::logLikelihood));
    row.put("seeds", runs.size());
    row.put(
        "seeds_at_target",
        arrivals.stream().filter(point -> Double.isFinite(point.loops())).count());
    if (Double.isFinite(median(arrivals, Curve.Point::loops))) {
      row.put("loops_to_target", median(arrivals, Curve.Point::loops));
      row.put("seconds_to_target", median(arrivals, Curve.Point::seconds));
    }
    return row;
  }

  List<Chart> charts() {
    return List.of(chart("loops", Curve.Point::loops), chart("seconds", Curve.Point::seconds));
  }

  private Chart chart(String axis, ToDoubleFunction<Curve.Point> x) {
    Chart chart = Chart.lines(problem.name() + ", by " + axis, axis, "log-likelihood").logX();
    curves.forEach(
        (method, runs) ->
            chart.series(method, medians(runs, x), medians(runs, Curve.Point::logLikelihood)));
    return chart;
  }

  private static double[] medians(List<Curve> runs, ToDoubleFunction<Curve.Point> figure) {
    return IntStream.range(0, runs.get(0).points().size())
        .mapToDouble(
            epoch -> median(runs.stream().map(run -> run.points().get(epoch)).toList(), figure))
        .toArray();
  }

  private static double median(List<Curve.Point> points, ToDoubleFunction<Curve.Point> figure) {
    return Quantiles.median().compute(points.stream().mapToDouble(figure).toArray());
  }
}
