package io.leancd.core.internal.check;

import io.leancd.api.DataSet;
import io.leancd.api.Plot;
import java.util.Map;
import java.util.stream.IntStream;

/** How the units of one hidden layer respond to the data. */
final class Activity {
  /** A unit whose probability stays this close to 0, or to 1, on every row tells nothing. */
  private static final double MARGIN = 0.05;

  /** Idle units are usual, and cost only time, unless they are a large share. */
  private static final double TOLERATED_SHARE = 0.25;

  /** Plain data may need few of the units, so only this share of unmoved ones is a fault. */
  private static final double NEARLY_ALL = 0.9;

  private final String layer;
  private final boolean continuous;
  private final double[] means;
  private final int dead;
  private final int saturated;
  private final int constant;

  /**
   * Takes what to call the layer's units, and their means with one row for each data row.
   * Continuous units are neither on nor off, and can only be constant.
   */
  Activity(String layer, DataSet probabilities, boolean continuous) {
    this.continuous = continuous;
    this.layer = layer;
    int units = probabilities.columns();
    means = new double[units];
    boolean[] rises = new boolean[units];
    boolean[] falls = new boolean[units];
    float[] values = new float[units];
    float[] first = new float[units];
    probabilities.copyValues(0, first);
    boolean[] moves = new boolean[units];
    for (int row = 0; row < probabilities.rows(); row++) {
      probabilities.copyValues(row, values);
      for (int unit = 0; unit < units; unit++) {
        means[unit] += (double) values[unit] / probabilities.rows();
        rises[unit] |= continuous || values[unit] > MARGIN;
        falls[unit] |= continuous || values[unit] < 1 - MARGIN;
        moves[unit] |= Math.abs(values[unit] - first[unit]) > MARGIN;
      }
    }
    constant = (int) IntStream.range(0, units).filter(unit -> !moves[unit]).count();
    dead = (int) IntStream.range(0, units).filter(unit -> !rises[unit]).count();
    saturated = (int) IntStream.range(0, units).filter(unit -> !falls[unit]).count();
  }

  /** Constant features are a fault only if there is something {@code toLearn}. */
  void judge(boolean toLearn, Findings findings) {
    findings.say(
        Findings.FEATURES,
        "Of the %s %s, %s are the same for every row that was tried%s.",
        means.length,
        layer,
        constant,
        continuous ? "" : "; %s are dead and %s saturated".formatted(dead, saturated));
    findings.plot(
        new Plot(
            Findings.FEATURES,
            continuous
                ? "The " + layer
                : "The %s: %s dead, %s saturated".formatted(layer, dead, saturated),
            continuous ? "mean state" : "mean probability of being on",
            false,
            Map.of("units", means)));
    if (dead > TOLERATED_SHARE * means.length) {
      findings.warn(
          "dead-units",
          "%s of the %s %s are dead: off for every row that was tried. Lower the `rate`, or use"
              + " fewer units.",
          dead,
          means.length,
          layer);
    }
    if (saturated > TOLERATED_SHARE * means.length) {
      findings.warn(
          "saturated-units",
          "%s of the %s %s are saturated: on for every row that was tried. Lower the `rate`, or add"
              + " `weight-decay`.",
          saturated,
          means.length,
          layer);
    }
    if (toLearn && constant >= NEARLY_ALL * means.length && dead + saturated < constant / 2.0) {
      findings.warn(
          "constant-features",
          "%s of the %s %s are the same for every row, so their features tell nothing; train for"
              + " more `epochs`.",
          constant,
          means.length,
          layer);
    }
  }
}
