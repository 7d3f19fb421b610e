package io.leancd.core.internal.check;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.core.internal.likelihood.AnnealedRuns;
import io.leancd.core.internal.likelihood.Annealing;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.Enumeration;
import io.leancd.core.internal.likelihood.Figure;
import io.leancd.core.internal.likelihood.LogZMethod;
import io.leancd.core.internal.likelihood.LogZOptions;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.KnownMoments;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.Independent;
import io.leancd.core.internal.units.UnitTypes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/** Brackets a model's likelihood, and holds it against that of independent columns. */
record LikelihoodCheck(Model model, Density density, Effort effort, Sweep sweep) {
  private static final int MOST_ROWS = 5000;
  private static final int FOLDS = 10;

  /** How far, in nats, a trainer's own log Z may be off. */
  private static final double DRIFT = 1;

  /**
   * What log Z lies between.
   *
   * @param missed how far a probe has shown annealing to fall short
   */
  private record Bracket(double low, double best, double high, double missed, String method) {}

  /** Takes rows that are states of the units. The likelihood is that of {@code heldOut}, if any. */
  void judge(DataSet real, Optional<DataSet> heldOut, Findings findings) {
    DataSet rows =
        Cloud.some(heldOut.orElse(real), MOST_ROWS, Address.of(effort.seed(), Purpose.CHECK, -2));
    Bracket logZ = bracket(real);
    double[] logWeights = density.logWeights(rows, sweep).values();
    double[] independent = independent(rows, heldOut.map(unused -> real));
    double mean = Stats.meanOf(logWeights);
    double baseline = Stats.meanOf(independent);
    double error =
        RowMeans.standardError(rows, MathArrays.ebeSubtract(logWeights, independent))
            .orElse(Double.POSITIVE_INFINITY);
    double lowest = mean - logZ.high;
    double highest = mean - logZ.low;
    findings.figure("log_likelihood", mean - logZ.best);
    findings.figure("log_likelihood_bracket", List.of(lowest, highest));
    findings.figure("independent_log_likelihood", baseline);
    findings.figure("log_z", logZ.best);
    findings.figure("log_z_method", logZ.method);
    findings.say(
        Findings.LIKELIHOOD,
        "%s of %s %s rows is %s nats a row%s; independent columns give %s.",
        density.isBound() ? "A lower bound on the log-likelihood" : "The log-likelihood",
        rows.rows(),
        heldOut.isPresent() ? "held-out" : "real",
        mean - logZ.best,
        logZ.method.equals("exact")
            ? ", with an exact log Z"
            : ", between %s and %s by annealing from both sides"
                .formatted(Findings.rounded(lowest, 4), Findings.rounded(highest, 4)),
        baseline);

    Remedies remedies = Remedies.of(model);
    if (highest < baseline - 2 * error) {
      findings.warn(
          "worse-than-independent",
          "The model%s is worse than independent columns: at most %s nats a row, against %s; %s.",
          density.isBound() ? "'s bound" : "",
          highest,
          baseline,
          heldOut.isPresent() && isBetterOn(real, logZ)
              ? remedies.forCopying()
              : remedies.forShares());
    } else if (lowest < baseline - 2 * error - 1) {
      findings.warn(
          "likelihood-unsure",
          "The model may be worse than independent columns (%s nats a row): annealing puts it"
              + " anywhere from %s to %s. Check with more `check.steps`, or %s.",
          baseline,
          lowest,
          highest,
          remedies.forShares());
    }
    if (logZ.missed > 0) {
      findings.warn(
          "hidden-mode",
          "A probe found a mode that annealing misses: it puts log Z at least %s nats higher, so"
              + " nearly all of the model's mass lies there; %s.",
          logZ.missed,
          remedies.forShares());
    } else if (lowest != highest) {
      findings.say(Findings.LIKELIHOOD, "A probe found no mass that this misses.");
    }
    model
        .trainingLogZ()
        .ifPresent(
            own -> {
              findings.figure("training_log_z", own);
              if (own < logZ.low - DRIFT || own > logZ.high + DRIFT) {
                findings.warn(
                    "log-z-drift",
                    "The training took log Z for %s, but it is %s, so the likelihoods of its"
                        + " learning curve are off by %s nats; `Evaluation.logLikelihood()` gives"
                        + " the right one.",
                    own,
                    logZ.best,
                    Math.abs(own - logZ.best));
              }
            });
  }

  private boolean isBetterOn(DataSet training, Bracket logZ) {
    DataSet rows = Cloud.some(training, MOST_ROWS, Address.of(effort.seed(), Purpose.CHECK, -2));
    return Stats.meanOf(density.logWeights(rows, sweep).values()) - logZ.best
        > Stats.meanOf(independent(rows, Optional.empty()));
  }

  /** Forward annealing errs low and backward annealing high, and a probe's floor is certain. */
  private Bracket bracket(DataSet rows) {
    if (density.isEnumerable() && (density.isBound() || Enumeration.isQuick(model.bottom()))) {
      double exact = density.exactLogZ(sweep).value();
      return new Bracket(exact, exact, exact, 0, "exact");
    }
    Annealing.Path path = density.path(Optional.of(rows), sweep);
    LogZOptions options =
        new LogZOptions(Optional.empty(), effort.runs(), effort.steps(), effort.seed());
    AnnealedRuns runs = LogZMethod.AIS.runs(path, options, 0, options.runs(), sweep);
    Figure forward = runs.figure();
    Figure backward = LogZMethod.RAISE.runs(path, options, 0, options.runs(), sweep).figure();
    double floor = runs.floor();
    return new Bracket(
        Math.max(forward.lower(), floor),
        Math.max(forward.value(), floor),
        Doubles.max(forward.upper(), backward.upper(), floor),
        forward.isBelow(floor) ? floor - forward.value() : 0,
        "ais");
  }

  /**
   * Each row's log-probability under columns that were fitted to the training rows, or else to
   * other folds.
   */
  private double[] independent(DataSet rows, Optional<DataSet> training) {
    Units units = model.bottom().visible();

    int folds = training.isPresent() ? 1 : Math.min(FOLDS, rows.rows());
    double[] logs = new double[rows.rows()];
    for (int fold = 0; fold < folds; fold++) {
      int own = fold;
      DataSet fitted =
          training.orElseGet(
              () ->
                  rows.select(
                      IntStream.range(0, logs.length)
                          .filter(row -> folds == 1 || row % folds != own)
                          .toArray()));
      Independent columns = fittedTo(fitted, units);
      for (int row = fold; row < logs.length; row += folds) {
        logs[row] = columns.logProbabilityOfKnown(Gaps.cells(rows, row));
      }
    }
    return logs;
  }

  /** Real numbers get their column's own deviation, unless it is constant. */
  private static Independent fittedTo(DataSet rows, Units units) {
    Feed feed = Feed.of(rows, units);
    if (!units.isContinuous()) {
      return new Independent(units, feed.means(), feed.epochRows());
    }
    double[] deviations = KnownMoments.of(rows).deviations();
    float[] sigmas = UnitTypes.sigmas(units);
    for (int unit = 0; unit < sigmas.length; unit++) {
      sigmas[unit] = deviations[unit] > 0 ? (float) deviations[unit] : sigmas[unit];
    }
    return new Independent(UnitTypes.withSigmas(units, sigmas), feed.means(), feed.epochRows());
  }
}
