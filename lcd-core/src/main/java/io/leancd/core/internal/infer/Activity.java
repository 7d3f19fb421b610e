package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;

/**
 * Means of the lowest hidden units over some rows, by the rows' weights.
 *
 * @param variances of a unit given its row
 * @param information in bits
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Activity(double[] means, double[] variances, double[] information) {
  private static final double LN_2 = StrictMath.log(2);

  public static Activity of(InferenceJob job, DataSet rows) {
    int hidden = job.model().bottom().hiddenSize();
    double[] means = new double[hidden];
    double[] variances = new double[hidden];
    double[] information = new double[hidden];
    double total = IntStream.range(0, rows.rows()).mapToDouble(rows::weight).reduce(0, Double::sum);
    Iterator<float[]> features = new Features(job, rows, 0).stream().iterator();
    if (!(total > 0)) {
      throw new BadInputException("The rows have no weight; give some that count.");
    }
    for (int row = 0; features.hasNext(); row++) {
      float[] on = features.next();
      double share = rows.weight(row) / total;
      for (int unit = 0; unit < hidden; unit++) {
        means[unit] += share * on[unit];
        variances[unit] += share * on[unit] * (1 - on[unit]);
        information[unit] -= share * entropy(on[unit]);
      }
    }
    Arrays.setAll(information, unit -> Math.max(0, information[unit] + entropy(means[unit])));
    return new Activity(means, variances, information);
  }

  private static double entropy(double on) {
    return on <= 0 || on >= 1
        ? 0
        : -(on * StrictMath.log(on) + (1 - on) * StrictMath.log1p(-on)) / LN_2;
  }
}
