package io.leancd.core.internal.likelihood;

import com.google.common.math.Stats;
import io.leancd.api.LcdException;
import io.leancd.core.Estimate;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Makes an estimate of log Z with its interval from what each annealing run says of it. */
public final class RunStatistics {
  private static final double NORMAL_QUANTILE = 1.959964;

  /** With fewer runs than this carrying the weight, or a smaller share, the interval fails. */
  private static final double FEWEST_EFFECTIVE = 10;

  private static final double SMALLEST_EFFECTIVE_SHARE = 0.1;

  private RunStatistics() {}

  /**
   * The log of the runs' mean Z, which is unbiased. The standard error of that log is the mean's
   * relative standard error.
   */
  public static Estimate forward(double[] logZs, String how) {
    int runs = logZs.length;
    double logMean = LogSum.of(logZs) - StrictMath.log(runs);
    double[] relative = Arrays.stream(logZs).map(log -> StrictMath.exp(log - logMean)).toArray();
    double effective = runs / Arrays.stream(relative).map(x -> x * x).average().orElseThrow();
    Optional<String> warning = Optional.empty();
    if (effective < Math.max(FEWEST_EFFECTIVE, SMALLEST_EFFECTIVE_SHARE * runs)) {
      warning =
          Optional.of(
              String.format(
                  Locale.ROOT,
                  "Only %.1f of %d AIS runs carry the weight, so log Z may be too low and the"
                      + " likelihood too high, beyond the interval; raise ais.temperatures and"
                      + " ais.runs, or compare with method raise.",
                  effective,
                  runs));
    }
    return around(
        logMean,
        relative,
        "ais",
        String.format(Locale.ROOT, "%s, of which %.0f are effective.", how, effective),
        warning);
  }

  /** The mean of the runs' logs, each of which errs upwards on rows that the model could make. */
  public static Estimate reverse(double[] logZs, String how) {
    return around(
        Arrays.stream(logZs).average().orElseThrow(),
        logZs,
        "raise",
        how + "; it tends to overstate log Z, and so to understate the likelihood.",
        Optional.empty());
  }

  private static Estimate around(
      double value, double[] sample, String method, String description, Optional<String> warning) {
    if (!Double.isFinite(value)) {
      throw new LcdException(
          "Annealing overflowed; the model's parameters are too large to evaluate.");
    }
    double error = Stats.of(sample).sampleStandardDeviation() / Math.sqrt(sample.length);
    double margin = studentQuantile(sample.length - 1) * error;
    return new Figure(value, value - margin, value + margin, method, description, warning);
  }

  /** Student's 97.5% point by Fisher's expansion, within 0.004 from 9 degrees of freedom. */
  static double studentQuantile(double degrees) {
    double z = NORMAL_QUANTILE;
    double square = z * z;
    return z
        + z * (square + 1) / (4 * degrees)
        + z * ((5 * square + 16) * square + 3) / (96 * degrees * degrees);
  }
}
