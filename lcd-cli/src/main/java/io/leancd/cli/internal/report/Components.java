package io.leancd.cli.internal.report;

import io.leancd.cli.internal.page.Chart;
import io.leancd.cli.internal.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.math3.util.MathArrays;

/** The data's first principal components, on which clusters show that samples may have missed. */
final class Components {
  private static final int SHOWN = 2;

  /**
   * Where this many leave the direction unsettled, those that compete with it vary nearly as much.
   */
  private static final int ITERATIONS = 12;

  private final double[] mean;
  private final List<double[]> directions = new ArrayList<>();

  /** Finds them by power iteration. */
  Components(float[][] rows) {
    mean = new double[rows[0].length];
    for (float[] row : rows) {
      Arrays.setAll(mean, column -> mean[column] + (double) row[column] / rows.length);
    }
    Random random = new Random(1);
    while (directions.size() < Math.min(SHOWN, mean.length)) {
      double[] direction = random.doubles(mean.length, -1, 1).toArray();
      for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        direction = orthonormal(timesScatter(rows, direction));
      }
      directions.add(direction);
    }
  }

  private double[] timesScatter(float[][] rows, double[] direction) {
    double[] product = new double[mean.length];
    for (float[] row : rows) {
      double along = along(direction, row);
      for (int column = 0; column < product.length; column++) {
        product[column] += along * (row[column] - mean[column]);
      }
    }
    return product;
  }

  /** Without its part along the earlier components, and of length 1; NaN if nothing is left. */
  private double[] orthonormal(double[] direction) {
    for (double[] earlier : directions) {
      double shared = MathArrays.linearCombination(direction, earlier);
      Arrays.setAll(direction, column -> direction[column] - shared * earlier[column]);
    }
    return MathArrays.scale(1 / MathArrays.safeNorm(direction), direction);
  }

  private double along(double[] direction, float[] row) {
    double sum = 0;
    for (int column = 0; column < direction.length; column++) {
      sum += direction[column] * (row[column] - mean[column]);
    }
    return sum;
  }

  /** Each row's coordinate on a component, counted from 0. */
  double[] coordinates(int component, float[][] rows) {
    return Arrays.stream(rows).mapToDouble(row -> along(directions.get(component), row)).toArray();
  }

  /** Histograms, since a scatter would have a point for each row, and rows may be people. */
  void addTo(Page page, float[][] rows, float[][] samples) {
    for (int component = 0; component < directions.size(); component++) {
      Map<String, double[]> groups = new LinkedHashMap<>();
      groups.put("training rows", coordinates(component, rows));
      groups.put("samples", coordinates(component, samples));
      page.chart(Chart.histogram("Principal component " + (component + 1), "coordinate", groups));
    }
  }
}
