package io.leancd.cli.internal.page;

import io.leancd.cli.internal.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A chart for a {@link Page}. Points that are not finite are left out. */
public final class Chart {
  private static final int BINS = 24;

  private final Map<String, Object> spec = new LinkedHashMap<>();
  private final List<Map<String, Object>> series = new ArrayList<>();
  private final String title;

  private Chart(String kind, String title, String xLabel, String yLabel) {
    this.title = title;
    spec.putAll(Map.of("kind", kind, "xLabel", xLabel, "yLabel", yLabel));
    spec.put("series", series);
  }

  /** An empty chart, to which {@link #series} adds lines. */
  public static Chart lines(String title, String xLabel, String yLabel) {
    return new Chart("lines", title, xLabel, yLabel);
  }

  /** Points on equal axes, with the diagonal on which they would lie if x and y agreed. */
  public static Chart agreement(
      String title, String xLabel, double[] x, String yLabel, double[] y) {
    return new Chart("agreement", title, xLabel, yLabel).series(yLabel, x, y);
  }

  /** The share of each group's values in each of some equal bins. An empty group is left out. */
  public static Chart histogram(String title, String xLabel, Map<String, double[]> groups) {
    double[] all =
        groups.values().stream()
            .flatMapToDouble(Arrays::stream)
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    double span = all.length == 0 ? 0 : all[all.length - 1] - all[0];
    // Counts get whole bins, or some bins would take more of the possible values than others.
    boolean whole = Arrays.stream(all).allMatch(value -> value == Math.rint(value));
    double width = whole || span == 0 ? Math.ceil((span + 1) / BINS) : span / BINS;
    double low = (all.length == 0 ? 0 : all[0]) - (whole || span == 0 ? 0.5 : 0);
    int bins = whole || span == 0 ? (int) Math.ceil((span + 1) / width) : BINS;
    double[] edges = IntStream.rangeClosed(0, bins).mapToDouble(bin -> low + bin * width).toArray();
    Chart chart = new Chart("histogram", title, xLabel, "share").fromZero();
    int colour = 0;
    for (Map.Entry<String, double[]> group : groups.entrySet()) {
      double[] values = Arrays.stream(group.getValue()).filter(Double::isFinite).toArray();
      double[] shares = new double[bins + 1];
      for (double value : values) {
        shares[Math.min(bins - 1, (int) ((value - low) / width))] += 1.0 / values.length;
      }
      shares[bins] = shares[bins - 1];
      if (values.length > 0) {
        chart.series(group.getKey(), edges, shares, colour, false);
      }
      colour++;
    }
    return chart;
  }

  /** Adds a line. Lines need not have the same x values. */
  public Chart series(String name, double[] x, double[] y) {
    return series(name, x, y, series.size(), false);
  }

  /** Adds a line in the palette's colour of that number, from 0. */
  public Chart series(String name, double[] x, double[] y, int colour, boolean dashed) {
    int[] order =
        IntStream.range(0, x.length)
            .filter(point -> Double.isFinite(x[point]) && Double.isFinite(y[point]))
            .boxed()
            .sorted(Comparator.comparingDouble(point -> x[point]))
            .mapToInt(Integer::intValue)
            .toArray();
    if (order.length > 0) {
      series.add(
          new TreeMap<>(
              Map.of(
                  "name",
                  name,
                  "x",
                  shortened(x, order),
                  "y",
                  shortened(y, order),
                  "colour",
                  colour,
                  "dashed",
                  dashed)));
    }
    return this;
  }

  private static float[] shortened(double[] values, int[] order) {
    float[] chosen = new float[order.length];
    for (int point = 0; point < order.length; point++) {
      chosen[point] = (float) values[order[point]];
    }
    return chosen;
  }

  /** Begins the y axis at zero. */
  public Chart fromZero() {
    spec.put("fromZero", true);
    return this;
  }

  /** Fixes the ends of the x axis. */
  public Chart acrossX(double low, double high) {
    spec.put("xRange", List.of(low, high));
    return this;
  }

  /** Makes the x axis logarithmic; its values must be above zero. */
  public Chart logX() {
    spec.put("logX", true);
    return this;
  }

  String title() {
    return title;
  }

  boolean isEmpty() {
    return series.isEmpty();
  }

  String toJson() {
    return Json.write(new TreeMap<>(spec));
  }
}
