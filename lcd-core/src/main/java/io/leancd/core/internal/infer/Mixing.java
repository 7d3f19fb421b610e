package io.leancd.core.internal.infer;

import io.leancd.core.internal.gibbs.Start;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.JoinedRows;
import io.leancd.core.internal.rows.PrincipalAxes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;

/**
 * Whether Gibbs chains forget where they were within some steps.
 *
 * @param memory the largest correlation, along the first principal axes of trial chains, between
 *     their places after half of the steps and after all
 */
record Mixing(int steps, double memory) {
  private static final int CHAINS = 128;
  private static final int AXES = 3;

  /** 3.4 standard errors of a correlation between independent places. */
  private static final double FORGOTTEN = 0.3;

  /** Doubles the steps until the chains forget, or there is no hope of that. */
  static Mixing of(InferenceJob job, int fewest, int most) {
    Wave wave =
        new Wave(
            job,
            Address.of(0, Purpose.SAMPLING, 1),
            CHAINS,
            job.options().drawing().temperature(),
            done -> job.sweep().progress("testing the chains", done, -1));
    wave.begin(
        0,
        CHAINS,
        job.options().drawing().canTemper(job.model())
            ? Optional.of(halfTempered(job))
            : Optional.empty());
    wave.advance(fewest / 2);
    for (int steps = fewest; ; steps *= 2) {
      float[][] before = places(wave);
      wave.advance(steps / 2);
      Mixing found = new Mixing(steps, memory(before, places(wave)));
      // A memory that falls exponentially is squared by each doubling.
      if (found.isMixed()
          || 2 * steps > most
          || StrictMath.pow(found.memory, (double) most / steps) > 2 * FORGOTTEN) {
        return found;
      }
    }
  }

  /** Chains that all fall from noise into one of several modes would have nothing to remember. */
  private static Start halfTempered(InferenceJob job) {
    float[] noise = new float[job.visible().size()];
    Arrays.fill(noise, Float.NaN);
    return new Start(
        new JoinedRows(List.of(new OneRow(noise, false), Tempering.rough(job))),
        chain -> chain % 2 == 0 ? 0 : chain,
        Optional.empty());
  }

  private static float[][] places(Wave wave) {
    return Arrays.stream(wave.draws()).map(float[]::clone).toArray(float[][]::new);
  }

  private static double memory(float[][] before, float[][] after) {
    PrincipalAxes axes = new PrincipalAxes(before, AXES);
    return IntStream.range(0, axes.size())
        .mapToDouble(
            axis ->
                new PearsonsCorrelation()
                    .correlation(axes.coordinates(axis, before), axes.coordinates(axis, after)))
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  boolean isMixed() {
    return memory < FORGOTTEN;
  }

  String inWords() {
    return String.format(
        Locale.ROOT,
        "their places after %d and after %d Gibbs steps correlate at %.2f",
        steps / 2,
        steps,
        memory);
  }
}
