package io.leancd.core.internal.check;

import com.google.common.collect.ImmutableMap;
import io.leancd.api.Plot;
import io.leancd.api.Units;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.util.MathArrays;

/** The means and pair correlations of samples, beside those of real rows. */
final class Agreement {
  private static final int MOST_MEANS_SHOWN = 2000;
  private static final int MOST_PAIRED = 60;

  /** Columns that hardly vary beside the liveliest one have correlations that are mostly noise. */
  private static final double LEAST_VARIANCE = 0.2;

  /** The errors that matter: of means in the columns' deviations, and of correlations. */
  private static final double WRONG_MEANS = 0.1;

  private static final double WRONG_CORRELATIONS = 0.05;

  private final Units units;
  private final Moments real;
  private final Moments model;
  private final List<int[]> pairs = new ArrayList<>();
  private final double noise;
  private final double noiseOfRows;

  Agreement(Units units, Cloud rows, Cloud samples) {
    this.units = units;
    int[] paired = livelyColumns(rows);
    real = new Moments(rows.scaled(), paired);
    model = new Moments(samples.scaled(), paired);
    noise = Cloud.noise(rows.effectiveSize(), samples.effectiveSize());
    noiseOfRows = 1 / Math.sqrt(rows.effectiveSize());
    // The states of one categorical column make no pair.
    int[] site = new int[units.size()];
    IntStream.range(0, units.columns())
        .forEach(
            column ->
                Arrays.fill(site, units.firstUnit(column), units.firstUnit(column + 1), column));
    for (int first = 0; first < paired.length; first++) {
      for (int second = 0; second < first; second++) {
        if (site[paired[first]] != site[paired[second]]) {
          pairs.add(new int[] {first, second});
        }
      }
    }
  }

  /** What chance alone gives for {@link #errorOfCorrelations}. */
  double noise() {
    return noise;
  }

  double errorOfMeans() {
    return size(MathArrays.ebeSubtract(means(real), means(model)));
  }

  double noiseOfMeans() {
    return noise * deviation();
  }

  /** All columns may err together, so their number does not narrow the allowance. */
  boolean hasWrongMeans() {
    return errorOfMeans() > deviation() * (WRONG_MEANS + Findings.NOISE * noise);
  }

  double errorOfCorrelations() {
    return size(MathArrays.ebeSubtract(correlations(real), correlations(model)));
  }

  boolean hasWrongCorrelations() {
    return errorOfCorrelations()
        > Math.max(size(correlations(real)) / 2, WRONG_CORRELATIONS + Findings.NOISE * noise);
  }

  /**
   * The slope of the samples' correlations on those of the rows, with the rows' noise taken out.
   */
  double correlationKept() {
    double[] ofRows = correlations(real);
    return pairs.isEmpty()
        ? 1
        : MathArrays.linearCombination(ofRows, correlations(model)) / pairs.size() / structure();
  }

  /**
   * Whether the rows' columns clearly depend on each other, and those of the samples far less.
   * Samples of one cluster lack them too, but not the means.
   */
  boolean lacksCorrelations() {
    double error = noise / Math.sqrt(structure() * pairs.size());
    return hasStructure()
        && correlationKept() + Findings.NOISE * error < 0.4
        && errorOfMeans() < deviation() * Math.max(WRONG_MEANS, 2 * noise);
  }

  /** Whether the rows' columns clearly depend on each other. */
  boolean hasStructure() {
    // The mean square of few pairs strays far by chance.
    double chance =
        noiseOfRows * noiseOfRows * (1 + Findings.NOISE * Findings.NOISE / pairs.size());
    return structure() > Math.max(WRONG_CORRELATIONS * WRONG_CORRELATIONS, chance);
  }

  /** The mean square of the rows' correlations, beyond chance. */
  private double structure() {
    double size = size(correlations(real));
    return size * size - noiseOfRows * noiseOfRows;
  }

  void plot(Findings findings) {
    boolean categorical = !units.categories().isEmpty();
    int stride = (units.size() - 1) / MOST_MEANS_SHOWN + 1;
    plot(
        findings,
        categorical
            ? "Site frequencies"
            : units.isContinuous() ? "Means, in the rows' deviations" : "Means",
        moments ->
            IntStream.range(0, units.size())
                .filter(unit -> unit % stride == 0)
                .mapToDouble(moments::mean)
                .toArray());
    if (categorical) {
      plot(
          findings,
          "Pair frequencies",
          moments ->
              pairs.stream().mapToDouble(pair -> moments.product(pair[0], pair[1])).toArray());
    }
    plot(findings, "Pair correlations", this::correlations);
  }

  private void plot(Findings findings, String title, Function<Moments, double[]> statistic) {
    double[] x = statistic.apply(real);
    double[] y = statistic.apply(model);
    double fit = x.length < 3 ? Double.NaN : new PearsonsCorrelation().correlation(x, y);
    findings.plot(
        new Plot(
            Findings.SAMPLES,
            Double.isNaN(fit) ? title : title + " (r = " + Findings.rounded(fit, 3) + ")",
            "",
            true,
            ImmutableMap.of("data", x, "samples", y)));
  }

  private double deviation() {
    return Math.sqrt(
        IntStream.range(0, units.size())
                .mapToDouble(unit -> real.variance(unit) + model.variance(unit))
                .average()
                .orElseThrow()
            / 2);
  }

  private double[] means(Moments moments) {
    return IntStream.range(0, units.size()).mapToDouble(moments::mean).toArray();
  }

  private double[] correlations(Moments moments) {
    return pairs.stream().mapToDouble(pair -> moments.correlation(pair[0], pair[1])).toArray();
  }

  /** The root mean square. */
  private static double size(double[] values) {
    return Math.sqrt(Arrays.stream(values).map(value -> value * value).average().orElse(0));
  }

  private static int[] livelyColumns(Cloud cloud) {
    Moments moments = new Moments(cloud.scaled(), new int[0]);
    int columns = cloud.rows().columns();
    double most = IntStream.range(0, columns).mapToDouble(moments::variance).max().orElse(0);
    return Arrays.stream(Address.permutation(Address.of(0, Purpose.CHECK, -4), columns))
        .filter(column -> moments.variance(column) >= LEAST_VARIANCE * most)
        .limit(MOST_PAIRED)
        .toArray();
  }
}
