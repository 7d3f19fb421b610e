package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.FreeEnergy;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Means of the lowest hidden units over some rows, by the rows' weights.
 *
 * @param variances of a unit given its row
 * @param information in bits. A continuous unit has that of a normal variable with its variances.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Activity(double[] means, double[] variances, double[] information) {
  private static final double LN_2 = StrictMath.log(2);

  public static Activity of(InferenceJob job, DataSet rows) {
    int hidden = job.model().bottom().hiddenSize();
    boolean continuous = job.model().bottom().hiddenType().isContinuous();
    double[] means = new double[hidden];
    double[] squares = new double[hidden];
    double[] entropies = new double[hidden];
    double total = IntStream.range(0, rows.rows()).mapToDouble(rows::weight).reduce(0, Double::sum);
    Iterator<float[]> features = new Features(job, rows, 0).stream().iterator();
    if (!(total > 0)) {
      throw new BadInputException("The rows have no weight; give some that count.");
    }
    for (int row = 0; features.hasNext(); row++) {
      float[] own = features.next();
      double share = rows.weight(row) / total;
      for (int unit = 0; unit < hidden; unit++) {
        means[unit] += share * own[unit];
        squares[unit] += share * own[unit] * own[unit];
        entropies[unit] += continuous ? 0 : share * entropy(own[unit]);
      }
    }
    double[] variances =
        continuous ? variances(job, rows, total) : MathArrays.ebeSubtract(means, squares);
    double[] information = new double[hidden];
    for (int unit = 0; unit < hidden; unit++) {
      variances[unit] = Math.max(0, variances[unit]);
      double between = squares[unit] - means[unit] * means[unit];
      information[unit] =
          Math.max(
              0,
              continuous
                  ? StrictMath.log1p(between / variances[unit]) / (2 * LN_2)
                  : entropy(means[unit]) - entropies[unit]);
    }
    return new Activity(means, variances, information);
  }

  /** Those of continuous units, which their means do not tell. A gap stands at its mean. */
  private static double[] variances(InferenceJob job, DataSet given, double total) {
    Parameters parameters = job.prepared().bottom();
    DataSet rows = Gaps.unlabelled(job.fitting(given), job.visible());
    FreeEnergy energy = new FreeEnergy(parameters);
    HiddenLayer layer = parameters.hiddenLayer();
    Field field = new Field(1, parameters.hiddenBias());
    float[] own = new float[parameters.hiddenBias().length];
    double[] variances = new double[parameters.hiddenSize()];
    for (int row = 0; row < rows.rows(); row++) {
      job.team().heedStop();
      layer.variance(energy.givenKnown(rows, row).hiddenInputs(), field, 0, own);
      for (int unit = 0; unit < variances.length; unit++) {
        variances[unit] += given.weight(row) / total * own[unit];
      }
    }
    return variances;
  }

  private static double entropy(double on) {
    return on <= 0 || on >= 1
        ? 0
        : -(on * StrictMath.log(on) + (1 - on) * StrictMath.log1p(-on)) / LN_2;
  }
}
