package io.leancd.core.internal.check;

import com.google.common.base.Suppliers;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.ChangedRows;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.KnownMoments;
import io.leancd.core.internal.rows.StandIns;
import java.util.Optional;
import java.util.function.Supplier;

/** Holds samples, of a model or of any tool, against real rows. */
public final class SampleCheck {
  private static final int MOST_ROWS = 2000;
  private static final int FEWEST_ROWS = 4;

  private final Units units;
  private final DataSet all;
  private final long key;
  private final float[] factors;
  private final DataSet withGaps;
  private final boolean hasGaps;
  private final Supplier<StandIns> standIns;
  private final Cloud real;
  private final Supplier<Regions> regions;

  /** With {@code asBits}, fractions are probabilities, and are drawn as the samples were. */
  SampleCheck(Units units, DataSet all, boolean asBits, long seed) {
    this.units = units;
    this.all = all;
    key = Address.of(seed, Purpose.CHECK, -1);
    DataSet some = Cloud.some(all, Cloud.fitting(MOST_ROWS, all.columns()), Address.with(key, 0));
    withGaps = asBits && !some.isBinary() ? Cloud.drawn(some, Address.with(key, 1)) : some;
    hasGaps = Gaps.rowsOf(withGaps).length > 0;
    standIns = Suppliers.memoize(() -> new StandIns(units, KnownMoments.of(withGaps).means()));
    DataSet rows = hasGaps ? standIns.get().filled(withGaps, Address.with(key, 3)) : withGaps;
    // Numbers may come in any unit, and the largest would decide alone.
    Moments moments = new Moments(rows, new int[0]);
    factors = new float[rows.columns()];
    for (int column = 0; column < factors.length; column++) {
      factors[column] =
          units.isContinuous() && moments.variance(column) > 1e-12
              ? (float) (1 / Math.sqrt(moments.variance(column)))
              : 1;
    }
    real = Cloud.of(rows, factors, 1);
    regions = Suppliers.memoize(() -> new Regions(real));
  }

  /** Judges another tool's samples. Without a model, any rows but those of 0 and 1 are numbers. */
  public static void judge(
      Optional<Units> ofModel, DataSet real, DataSet samples, long seed, Findings findings) {
    Units units =
        ofModel.orElse(
            !real.categories().isEmpty()
                ? Units.categorical(real.categories())
                : Gaps.areAmongBits(real) && Gaps.areAmongBits(samples)
                    ? Units.binary(real.columns())
                    : Units.gaussian(real.columns(), 1));
    SampleCheck check =
        new SampleCheck(units, real, Gaps.areAmongBits(samples) && !units.isContinuous(), seed);
    DataSet some =
        Cloud.some(
            samples, Cloud.fitting(MOST_ROWS, samples.columns()), Address.with(check.key, 2));
    check.judge(check.cloud(some, 1), Remedies.FOR_ANY_TOOL, findings);
  }

  /** A sample of the real rows, which are states of the units. */
  DataSet withGaps() {
    return withGaps;
  }

  /** Stand-ins blur the real rows, so complete samples get the same gaps, and stand-ins too. */
  Cloud cloud(DataSet samples, double effectiveShare) {
    boolean complete = Gaps.rowsOf(samples).length == 0;
    if (complete && !hasGaps) {
      return Cloud.of(samples, factors, effectiveShare);
    }
    DataSet gapped =
        !complete
            ? samples
            : new ChangedRows(
                samples,
                (cells, row) -> {
                  float[] pattern = Gaps.cells(withGaps, row % withGaps.rows());
                  for (int unit = 0; unit < pattern.length; unit++) {
                    cells[unit] = Float.isNaN(pattern[unit]) ? Float.NaN : cells[unit];
                  }
                });

    return new Cloud(
        samples,
        Cloud.of(standIns.get().filled(gapped, Address.with(key, 4)), factors, 1).points(),
        effectiveShare);
  }

  boolean canJudge(Cloud samples) {
    return Math.min(real.size(), samples.size()) >= FEWEST_ROWS;
  }

  boolean hasStructure() {
    return new Agreement(units, real, real).hasStructure();
  }

  Regions regions() {
    return regions.get();
  }

  /** Of several faults it warns of the first, from which the others follow. */
  void judge(Cloud samples, Remedies remedies, Findings findings) {
    Agreement agreement = new Agreement(units, real, samples);
    agreement.plot(findings);
    Neighbours neighbours = new Neighbours(units, all, samples.rows());
    findings.say(Findings.COPYING, "%s", neighbours.explanation());
    findings.plot(neighbours.plot());
    if (!canJudge(samples)) {
      findings.say(Findings.SAMPLES, "There are too few rows or samples to compare.");
      return;
    }
    Regions.Shares shares = regions().against(samples);
    regions().plot(samples, findings);
    Adversary adversary = Adversary.of(real, samples);
    findings.figure("samples", samples.size());
    findings.figure("means_rmse", agreement.errorOfMeans());
    findings.figure("correlations_rmse", agreement.errorOfCorrelations());
    findings.figure("largest_share_gap", shares.gap());
    findings.figure("adversarial_accuracy", adversary.accuracy());
    findings.figure("adversarial_accuracy_on_rows", adversary.onRows());
    findings.figure("adversarial_accuracy_on_samples", adversary.onSamples());
    findings.say(
        Findings.SAMPLES,
        "Between %s samples and %s real rows, means differ by %s and pair correlations by %s (root"
            + " mean square; chance alone gives %s and %s). Along the principal axes, the region"
            + " that differs most has %s of the rows and %s of the samples. A nearest neighbour"
            + " tells the two apart with accuracy %s, where 0.5 is ideal.",
        samples.size(),
        real.size(),
        agreement.errorOfMeans(),
        agreement.errorOfCorrelations(),
        agreement.noiseOfMeans(),
        agreement.noise(),
        Findings.percent(shares.expected()),
        Findings.percent(shares.found()),
        adversary.accuracy());

    if (agreement.lacksCorrelations()) {
      findings.warn(
          "undertrained",
          "The samples have only %s of the correlation between the rows' columns; %s.",
          Findings.percent(Math.max(0, agreement.correlationKept())),
          remedies.forTooLittle());
    } else if (shares.severity() > 0) {
      findings.warn(
          shares.isLost() ? "lost-cluster" : "wrong-shares",
          "A cluster with %s of the real rows has %s of the samples; %s.",
          Findings.percent(shares.expected()),
          Findings.percent(shares.found()),
          remedies.forShares());
    } else if (agreement.hasWrongMeans()) {
      findings.warn(
          "wrong-means",
          "The samples' means are off by %s, where chance gives %s; %s.",
          agreement.errorOfMeans(),
          agreement.noiseOfMeans(),
          remedies.forShares());
    } else if (agreement.hasWrongCorrelations()) {
      findings.warn(
          "wrong-correlations",
          "The samples' pair correlations are off by %s, where chance gives %s; %s.",
          agreement.errorOfCorrelations(),
          agreement.noise(),
          remedies.forTooLittle());
    } else if (adversary.tellsThemApart()) {
      findings.warn(
          "unlike-the-rows",
          "A nearest neighbour tells samples from real rows %s of the time; %s.",
          Findings.percent(adversary.accuracy()),
          remedies.forTooLittle());
    }
    // Samples that crowd into one place meet its rows for that reason alone.
    neighbours
        .warning()
        .filter(sign -> shares.severity() == 0)
        .ifPresent(
            sign -> findings.warn("copies", "%s To lessen that, %s.", sign, remedies.forCopying()));
  }
}
