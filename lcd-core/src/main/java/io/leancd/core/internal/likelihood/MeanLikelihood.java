package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.core.Estimate;
import io.leancd.core.Likelihood;
import java.util.OptionalDouble;

/** The library's own {@link Likelihood}. */
public record MeanLikelihood(
    Estimate perRow, Estimate logZ, OptionalDouble rowsStandardError, boolean isLowerBound)
    implements Likelihood {

  public static Likelihood of(Density density, DataSet rows, Estimate logZ, Sweep sweep) {
    double[] logWeights = density.logWeights(rows, sweep);
    double mean = RowMeans.mean(rows, logWeights);
    Estimate perRow =
        new Figure(
            mean - logZ.value(),
            mean - logZ.upper(),
            mean - logZ.lower(),
            logZ.method(),
            (density.isBound() ? "A variational lower bound. Log Z: " : "") + logZ.description(),
            logZ.warning());
    return new MeanLikelihood(
        perRow, logZ, RowMeans.standardError(rows, logWeights), density.isBound());
  }
}
