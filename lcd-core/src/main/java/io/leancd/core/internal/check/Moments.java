package io.leancd.core.internal.check;

import io.leancd.api.DataSet;
import java.util.stream.IntStream;

/**
 * The means of all columns of some rows, and the second moments of chosen ones. Rows count by
 * weight.
 */
final class Moments {
  private final double[] means;
  private final double[] squares;
  private final int[] paired;
  private final double[][] products;

  /** The pair methods take places in {@code paired}, the later place first. */
  Moments(DataSet rows, int[] paired) {
    this.paired = paired;
    means = new double[rows.columns()];
    squares = new double[rows.columns()];
    products = new double[paired.length][paired.length];
    double total = IntStream.range(0, rows.rows()).mapToDouble(rows::weight).sum();
    float[] values = new float[rows.columns()];
    for (int row = 0; row < rows.rows(); row++) {
      rows.copyValues(row, values);
      add(values, rows.weight(row) / total);
    }
  }

  private void add(float[] values, double share) {
    for (int column = 0; column < values.length; column++) {
      means[column] += share * values[column];
      squares[column] += share * values[column] * values[column];
    }
    for (int first = 0; first < paired.length; first++) {
      double weighted = share * values[paired[first]];
      for (int second = 0; second < first; second++) {
        products[first][second] += weighted * values[paired[second]];
      }
    }
  }

  double mean(int column) {
    return means[column];
  }

  double variance(int column) {
    return Math.max(0, squares[column] - means[column] * means[column]);
  }

  /** For binary columns, how often both are 1. */
  double product(int first, int second) {
    return products[first][second];
  }

  /** Pearson's correlation; zero if a column is constant. */
  double correlation(int first, int second) {
    double spread = Math.sqrt(variance(paired[first]) * variance(paired[second]));
    return spread < 1e-7
        ? 0
        : (products[first][second] - mean(paired[first]) * mean(paired[second])) / spread;
  }
}
