package io.leancd.core.tuning;

import com.google.common.math.Stats;
import io.leancd.api.DataSet;
import io.leancd.core.internal.rows.RowMeans;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What the held-out rows say of a model. Higher is better.
 *
 * @param value the mean log-likelihood, or minus the share of wrong predictions
 * @param tieBreak for predictions, the mean log-probability of the true class
 * @param rowsError the standard error that comes from having these rows
 * @param seedsError that which comes from the seeds, if there are several
 * @param blocks the value on each of some fixed parts of the rows
 */
record Score(
    double value, double tieBreak, double rowsError, double seedsError, List<Double> blocks)
    implements Serializable {
  private static final int BLOCKS = 32;

  static final Comparator<Score> BEST_FIRST =
      Comparator.comparingDouble(Score::value).thenComparingDouble(Score::tieBreak).reversed();

  static Score of(DataSet rows, double[] values, double tieBreak) {
    int count = Math.min(BLOCKS, values.length);
    double[] sums = new double[count];
    double[] weights = new double[count];
    for (int row = 0; row < values.length; row++) {
      sums[row % count] += rows.weight(row) * values[row];
      weights[row % count] += rows.weight(row);
    }
    return new Score(
        RowMeans.mean(rows, values),
        tieBreak,
        RowMeans.standardError(rows, values).orElse(0),
        0,
        IntStream.range(0, count)
            .filter(block -> weights[block] > 0)
            .mapToObj(block -> sums[block] / weights[block])
            .toList());
  }

  static Score overSeeds(List<Score> scores) {
    return new Score(
        mean(scores, Score::value),
        mean(scores, Score::tieBreak),
        mean(scores, Score::rowsError),
        errorOfMean(scores.stream().mapToDouble(Score::value)),
        IntStream.range(0, scores.get(0).blocks.size())
            .mapToObj(block -> mean(scores, score -> score.blocks.get(block)))
            .toList());
  }

  private static double mean(List<Score> scores, ToDoubleFunction<Score> figure) {
    return Stats.of(scores.stream().mapToDouble(figure).toArray()).mean();
  }

  private static double errorOfMean(DoubleStream values) {
    Stats stats = Stats.of(values.toArray());
    return stats.count() < 2
        ? 0
        : stats.sampleStandardDeviation() / Math.sqrt((double) stats.count());
  }

  double standardError() {
    return StrictMath.hypot(rowsError, seedsError);
  }

  /**
   * That of the difference, which is far smaller than either's own, as both were measured on the
   * same rows.
   */
  double standardErrorAgainst(Score other) {
    return StrictMath.hypot(
        errorOfMean(
            IntStream.range(0, blocks.size())
                .mapToDouble(block -> blocks.get(block) - other.blocks.get(block))),
        StrictMath.hypot(seedsError, other.seedsError));
  }
}
