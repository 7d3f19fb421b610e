package io.leancd.cli.internal.bench.search;

import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.core.Training;
import java.util.ArrayList;
import java.util.List;

/** The exact mean log-likelihood after each epoch of one run, with the training time so far. */
record Curve(List<Point> points) {
  record Point(double loops, double seconds, double logLikelihood) {}

  /** Trains on one thread. The time leaves out the measuring. */
  static Curve of(DataSet rows, Settings settings, Monitor outer) {
    int loopsPerEpoch = (rows.rows() - 1) / settings.get(TrainingSettings.BATCH) + 1;
    List<Point> points = new ArrayList<>();
    Monitor recorder =
        new Monitor() {
          private double seconds;

          @Override
          public void epoch(EpochReport report) {
            seconds += report.seconds();
            points.add(
                new Point(
                    report.epoch() * loopsPerEpoch,
                    seconds,
                    report.number(Metrics.LOG_LIKELIHOOD).orElse(Double.NEGATIVE_INFINITY)));
          }

          @Override
          public boolean isCancelled() {
            return outer.isCancelled();
          }
        };
    Training.on(rows)
        .settings(settings)
        .set("threads", 1)
        .set("monitor.rows", 0)
        .set("monitor.likelihood-every", 1)
        .monitor(recorder)
        .run();
    return new Curve(points);
  }

  Point last() {
    return points.get(points.size() - 1);
  }

  /** The first point at the target or above; infinitely far if there is none. */
  Point reaching(double target) {
    return points.stream()
        .filter(point -> point.logLikelihood() >= target)
        .findFirst()
        .orElse(new Point(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, target));
  }
}
