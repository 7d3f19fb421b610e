package io.leancd.core.internal.likelihood;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import io.leancd.api.LcdException;
import io.leancd.core.internal.kernel.LogSum;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;

/** Makes an estimate of log Z with its interval from what each annealing run says of it. */
public final class RunStatistics {

  /** With fewer runs than this carrying the weight, or a smaller share, the interval fails. */
  private static final double FEWEST_EFFECTIVE = 10;

  private static final double SMALLEST_EFFECTIVE_SHARE = 0.1;

  private RunStatistics() {}

  /**
   * The log of the runs' mean Z, which is unbiased. The standard error of that log is the mean's
   * relative standard error. A sample that lacks the rare heavy runs understates both the mean and
   * that error, so the upper limit and the warning also heed {@link #predictedVariance}.
   */
  static Figure forward(double[] logZs, String how) {
    int runs = logZs.length;
    double logMean = LogSum.of(requireFinite(logZs)) - StrictMath.log(runs);
    double[] relative = Arrays.stream(logZs).map(log -> StrictMath.exp(log - logMean)).toArray();
    double seen = Stats.of(relative).populationVariance();
    double feared = Math.max(seen, predictedVariance(logZs));
    double effective = runs / (1 + feared);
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
    return new Figure(
        logMean,
        logMean - margin(seen, runs),
        logMean + margin(feared, runs),
        "ais",
        String.format(Locale.ROOT, "%s, of which %.0f are effective.", how, effective),
        warning);
  }

  /** The mean of the runs' logs, each of which errs upwards on rows that the model could make. */
  static Figure reverse(double[] logZs, String how) {
    Stats logs = Stats.of(requireFinite(logZs));
    double margin = margin(logs.populationVariance(), logZs.length);
    return new Figure(
        logs.mean(),
        logs.mean() - margin,
        logs.mean() + margin,
        "raise",
        how + "; it tends to overstate log Z, and so to understate the likelihood.",
        Optional.empty());
  }

  /**
   * The weights' relative variance if their logs are normal, as they tend to be (Neal 2001). Only
   * the logs above the median set the spread, since runs that lag add nothing to the mean. The
   * limit is the variance at which one run carries all the weight.
   */
  private static double predictedVariance(double[] logZs) {
    double median = Quantiles.median().compute(logZs);
    double squares =
        Arrays.stream(logZs).map(log -> Math.max(0, log - median)).map(x -> x * x).sum();
    return Math.min(StrictMath.expm1(2 * squares / logZs.length), logZs.length - 1);
  }

  /** How far a 95% interval reaches from the mean of runs with this population variance. */
  private static double margin(double variance, int runs) {
    return studentQuantile(runs - 1) * Math.sqrt(variance / (runs - 1));
  }

  private static double[] requireFinite(double[] logZs) {
    if (!Arrays.stream(logZs).allMatch(Double::isFinite)) {
      throw new LcdException(
          "Annealing overflowed; the model's parameters are too large to evaluate.");
    }
    return logZs;
  }

  /** Student's 97.5% point. */
  public static double studentQuantile(double degrees) {
    // No generator, as nothing is drawn.
    return new TDistribution(null, degrees).inverseCumulativeProbability(0.975);
  }
}
