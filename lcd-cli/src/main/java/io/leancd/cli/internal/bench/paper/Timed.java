package io.leancd.cli.internal.bench.paper;

import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One training: the hash of its weights, and the figures of its epochs. */
record Timed(String hash, long updates, List<EpochReport> epochs) {
  static final String SECONDS = Metrics.SECONDS;
  static final String OPERATIONS = Metrics.MULTIPLY_ADDS;
  static final String DECIDED = Metrics.DECIDED_BY_BOUNDS;

  /** A figure of each epoch; NaN where there is none. */
  double[] each(String figure) {
    return epochs.stream().mapToDouble(epoch -> epoch.number(figure).orElse(Double.NaN)).toArray();
  }

  double total(String figure) {
    return Arrays.stream(each(figure)).sum();
  }

  /** How many times less of a figure this run took than another. */
  double gain(String figure, Timed other) {
    return other.total(figure) / total(figure);
  }

  double[] gains(String figure, Timed other) {
    double[] theirs = other.each(figure);
    double[] own = each(figure);
    return IntStream.range(0, own.length).mapToDouble(at -> theirs[at] / own[at]).toArray();
  }
}
