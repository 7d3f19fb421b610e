package io.leancd.core.internal.check;

import com.google.common.collect.ImmutableMap;
import io.leancd.api.Plot;
import io.leancd.core.internal.rows.PrincipalAxes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Cuts the space of the real rows' first principal axes into regions, in several ways, and compares
 * the shares that two clouds have in them. The regions come from half of the real rows and are
 * tried on the others, since rows stand out along axes that they chose themselves.
 */
final class Regions {
  private static final int AXES = 4;
  private static final int SHOWN_AXES = 2;
  private static final int MOST_REGIONS = 6;
  private static final int ITERATIONS = 20;

  /** A region with this much of the rows matters, and is lost if it has under half of its due. */
  private static final double LARGE = 0.15;

  /** One of less may be the thin edge of a cluster, and is lost under a tenth of its due. */
  private static final double SMALL = 0.05;

  /** The difference in a share that matters. */
  private static final double WRONG = 0.12;

  /**
   * A region's shares in two clouds.
   *
   * @param noise the standard error of their difference, for a variance of 1
   */
  record Shares(double expected, double found, double noise) {
    double gap() {
      return Math.abs(expected - found);
    }

    private double error() {
      return noise * Math.sqrt((expected + found) / 2 * (1 - (expected + found) / 2));
    }

    boolean isLost() {
      return expected >= SMALL
          && found < expected / (expected >= LARGE ? 2 : 10)
          && gap() > (Findings.NOISE + 1) * error();
    }

    boolean isWrong() {
      return gap() > WRONG + Findings.NOISE * error();
    }

    int severity() {
      return isLost() ? 2 : isWrong() ? 1 : 0;
    }
  }

  private final PrincipalAxes axes;
  private final float[][] tried;
  private final double triedSize;

  /** For each way of cutting, the regions' centres. */
  private final List<double[][]> cuts = new ArrayList<>();

  /** Takes at least two rows. */
  Regions(Cloud real) {
    float[][] fitted = Arrays.copyOf(real.points(), real.size() / 2);
    tried = Arrays.copyOfRange(real.points(), fitted.length, real.size());
    triedSize = tried.length * real.effectiveShare();
    axes = new PrincipalAxes(fitted, AXES);
    double[][] places = places(fitted);
    for (double[][] centres = {new double[axes.size()]}; centres.length < MOST_REGIONS; ) {
      centres = withOneMore(centres, places);
      cuts.add(centres);
    }
  }

  /** The region in which a cloud differs most from the real rows. */
  Shares against(Cloud cloud) {
    return worst(tried, triedSize, cloud);
  }

  Shares between(Cloud expected, Cloud found) {
    return worst(expected.points(), expected.effectiveSize(), found);
  }

  private Shares worst(float[][] expected, double size, Cloud found) {
    double[][] ofExpected = places(expected);
    double[][] ofFound = places(found.points());
    List<Shares> all = new ArrayList<>();
    for (double[][] centres : cuts) {
      double[] due = shares(centres, ofExpected);
      double[] got = shares(centres, ofFound);
      IntStream.range(0, due.length)
          .forEach(
              region ->
                  all.add(
                      new Shares(
                          due[region], got[region], Cloud.noise(size, found.effectiveSize()))));
    }
    return Collections.max(
        all, Comparator.comparingInt(Shares::severity).thenComparingDouble(Shares::gap));
  }

  /** Histograms, since a scatter would have a point for each row, and rows may be people. */
  void plot(Cloud samples, Findings findings) {
    for (int axis = 0; axis < Math.min(SHOWN_AXES, axes.size()); axis++) {
      findings.plot(
          new Plot(
              Findings.SAMPLES,
              "Principal component " + (axis + 1),
              "coordinate",
              false,
              ImmutableMap.of(
                  "real rows",
                  axes.coordinates(axis, tried),
                  "samples",
                  axes.coordinates(axis, samples.points()))));
    }
  }

  private double[][] places(float[][] points) {
    List<double[]> columns =
        IntStream.range(0, axes.size()).mapToObj(axis -> axes.coordinates(axis, points)).toList();
    return IntStream.range(0, points.length)
        .mapToObj(point -> columns.stream().mapToDouble(column -> column[point]).toArray())
        .toArray(double[][]::new);
  }

  /** k-means from one more centre, put where nine in ten places are nearer to an old one. */
  private static double[][] withOneMore(double[][] earlier, double[][] places) {
    double[][] centres = Arrays.copyOf(earlier, earlier.length + 1);
    centres[earlier.length] =
        Arrays.stream(places)
            .sorted(
                Comparator.comparingDouble(
                    place -> MathArrays.distance(place, earlier[nearest(earlier, place)])))
            .toList()
            .get(9 * places.length / 10);
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      double[][] sums = new double[centres.length][centres[0].length];
      int[] counts = new int[centres.length];
      for (double[] place : places) {
        int region = nearest(centres, place);
        sums[region] = MathArrays.ebeAdd(sums[region], place);
        counts[region]++;
      }
      Arrays.setAll(
          centres,
          region ->
              counts[region] == 0
                  ? centres[region]
                  : MathArrays.scale(1.0 / counts[region], sums[region]));
    }
    return centres;
  }

  private static double[] shares(double[][] centres, double[][] places) {
    double[] shares = new double[centres.length];
    Arrays.stream(places).forEach(place -> shares[nearest(centres, place)]++);
    return Arrays.stream(shares).map(count -> count / places.length).toArray();
  }

  private static int nearest(double[][] centres, double[] place) {
    int nearest = 0;
    for (int region = 1; region < centres.length; region++) {
      if (MathArrays.distance(place, centres[region])
          < MathArrays.distance(place, centres[nearest])) {
        nearest = region;
      }
    }
    return nearest;
  }
}
