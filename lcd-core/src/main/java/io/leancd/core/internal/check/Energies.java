package io.leancd.core.internal.check;

import io.leancd.api.Plot;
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
            Findings.rounded(Math.abs(gap()), 3),
            gap() < 0 ? "more" : "less",
            Findings.rounded(standardError(), 2));
  }

  Optional<String> warning() {
    return hasGap()
            && gap() > STANDARD_ERRORS * standardError()
            && gap() > TOLERATED_DEVIATIONS * Math.sqrt(StatUtils.variance(training))
        ? Optional.of(gapInWords())
        : Optional.empty();
  }

  Plot plot() {
    Map<String, double[]> groups = new LinkedHashMap<>();
    groups.put("training rows", training);
    groups.put("samples", samples);
    groups.put("validation rows", validation);
    return new Plot(
        Findings.COPYING, "Free energy (lower is more probable)", "nats", false, groups);
  }

  /** What the chart says of overfitting. */
  String verdict() {
    return hasGap()
        ? "On average, " + gapInWords() + "; a gap that is wide beside their spread is overfitting."
        : "To see overfitting, hold out some rows in training (`data.validation-fraction=0.1`).";
  }
}
