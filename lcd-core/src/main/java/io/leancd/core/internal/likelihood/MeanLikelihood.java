package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.threads.Sweep;
import java.util.OptionalDouble;

/** The mean log-likelihood of some rows. */
public record MeanLikelihood(
    Figure perRow, OptionalDouble rowsStandardError, boolean isLowerBound) {

  public static MeanLikelihood of(Density density, DataSet rows, Figure logZ, Sweep sweep) {
    Density.LogWeights logWeights = density.logWeights(rows, sweep);
    double value = RowMeans.mean(rows, logWeights.values()) - logZ.value();
    boolean drawn = logWeights.margin().isPresent();
    double margin = logWeights.margin().orElse(0);
    String bound =
        "A variational lower bound%s. Log Z: "
            .formatted(drawn ? ", estimated from draws of the hidden layers" : "");
    // The draws and the annealing runs are independent, so their errors add in squares.
    Figure perRow =
        new Figure(
            value,
            value - StrictMath.hypot(margin, logZ.upper() - logZ.value()),
            value + StrictMath.hypot(margin, logZ.value() - logZ.lower()),
            drawn && logZ.method().equals("exact") ? "monte-carlo" : logZ.method(),
            (density.isBound()
                    ? bound
                    : drawn ? "Some rows' gaps are summed out by annealing. Log Z: " : "")
                + logZ.description(),
            logZ.warning());
    return new MeanLikelihood(
        perRow, RowMeans.standardError(rows, logWeights.values()), density.isBound());
  }
}
