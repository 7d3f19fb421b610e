package io.leancd.cli.internal.report;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.cli.internal.page.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** How the units of one hidden layer respond to the data. */
final class Activity {
  /** A unit whose probability stays this close to 0, or to 1, on every row tells nothing. */
  private static final double MARGIN = 0.05;

  /** A few idle units are usual, and cost only time. */
  private static final double TOLERATED_SHARE = 0.05;

  private final String layer;
  private final double[] means;
  private final int dead;
  private final int saturated;

  /**
   * Takes what to call the layer's units, and their probabilities with one row for each data row.
   */
  Activity(String layer, DataSet probabilities) {
    this.layer = layer;
    int units = probabilities.columns();
    means = new double[units];
    boolean[] rises = new boolean[units];
    boolean[] falls = new boolean[units];
    float[] values = new float[units];
    for (int row = 0; row < probabilities.rows(); row++) {
      probabilities.copyValues(row, values);
      for (int unit = 0; unit < units; unit++) {
        means[unit] += (double) values[unit] / probabilities.rows();
        rises[unit] |= values[unit] > MARGIN;
        falls[unit] |= values[unit] < 1 - MARGIN;
      }
    }
    dead = (int) IntStream.range(0, units).filter(unit -> !rises[unit]).count();
    saturated = (int) IntStream.range(0, units).filter(unit -> !falls[unit]).count();
  }

  /** What to call the hidden units of one of a model's layers. */
  static String unitsOf(Model model, int layer) {
    return model.layers().size() == 1 ? "hidden units" : "hidden units of layer " + layer;
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (dead > TOLERATED_SHARE * means.length) {
      warnings.add(
          "%s of the %s %s are dead: off for every row that was tried. Lower the rate, or use fewer units."
              .formatted(dead, means.length, layer));
    }
    if (saturated > TOLERATED_SHARE * means.length) {
      warnings.add(
          "%s of the %s %s are saturated: on for every row that was tried. Lower the rate, or add weight decay."
              .formatted(saturated, means.length, layer));
    }
    return warnings;
  }

  Chart chart() {
    return Chart.histogram(
            "The %s: %s dead, %s saturated".formatted(layer, dead, saturated),
            "mean probability of being on",
            Map.of("units", means))
        .acrossX(0, 1);
  }
}
