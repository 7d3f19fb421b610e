package io.leancd.cli.internal.report;

import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Chart;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The free energies of training rows, validation rows and samples. Log Z is the same for all, so
 * the gap between the first two is one of log-likelihoods (Hinton 2010, "A Practical Guide to
 * Training Restricted Boltzmann Machines").
 *
 * @param validation empty if there are no such rows
 * @param samples empty if there are none, or they cannot be compared with the rows
 */
record Energies(double[] training, double[] validation, double[] samples) {
  /** Every model fits its training rows a little better; this many of their deviations is much. */
  private static final double TOLERATED_DEVIATIONS = 1;

  private static final double STANDARD_ERRORS = 4;

  private boolean hasGap() {
    return training.length > 1 && validation.length > 1;
  }

  private double gap() {
    return StatUtils.mean(validation) - StatUtils.mean(training);
  }

  private double standardError() {
    return Math.sqrt(
        StatUtils.variance(training) / training.length
            + StatUtils.variance(validation) / validation.length);
  }

  private String gapInWords() {
    return "validation rows are %s nats %s probable than training rows (standard error %s)"
        .formatted(
            Text.rounded(Math.abs(gap()), 3),
            gap() < 0 ? "more" : "less",
            Text.rounded(standardError(), 2));
  }

  Optional<String> warning() {
    return hasGap()
            && gap() > STANDARD_ERRORS * standardError()
            && gap() > TOLERATED_DEVIATIONS * Math.sqrt(StatUtils.variance(training))
        ? Optional.of(CurveWarnings.overfitting("", gapInWords()))
        : Optional.empty();
  }

  Chart chart() {
    Map<String, double[]> groups = new LinkedHashMap<>();
    groups.put("training rows", training);
    groups.put("samples", samples);
    groups.put("validation rows", validation);
    return Chart.histogram("Free energy (lower is more probable)", "nats", groups);
  }

  /** What the chart says of overfitting. */
  String verdict() {
    return hasGap()
        ? "On average, " + gapInWords() + "; a gap that is wide beside their spread is overfitting."
        : "To see overfitting, hold out some rows with --validation-fraction 0.1.";
  }
}
