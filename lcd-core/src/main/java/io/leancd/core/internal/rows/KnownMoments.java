package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import java.util.Arrays;

/**
 * Each unit's weighted mean and deviation over the rows in which it is known; 0 if there are none.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record KnownMoments(double[] means, double[] deviations) {
  /** By Welford's recurrence. */
  public static KnownMoments of(DataSet data) {
    double[] means = new double[data.columns()];
    double[] squares = new double[means.length];
    double[] counts = new double[means.length];
    forEachKnown(
        data,
        (unit, cell, weight) -> {
          double step = cell - means[unit];
          counts[unit] += weight;
          means[unit] += step * (weight / counts[unit]);
          squares[unit] += weight * step * (cell - means[unit]);
        });
    Arrays.setAll(squares, unit -> squares[unit] > 0 ? Math.sqrt(squares[unit] / counts[unit]) : 0);
    return new KnownMoments(means, squares);
  }

  /**
   * Each unit's mean fourth power, in its deviations, over the same rows; infinite for a constant
   * one.
   */
  public double[] kurtoses(DataSet data) {
    double[] sums = new double[means.length];
    double[] counts = new double[means.length];
    forEachKnown(
        data,
        (unit, cell, weight) -> {
          double distance = (cell - means[unit]) / deviations[unit];
          if (Double.isFinite(distance)) {
            sums[unit] += weight * distance * distance * distance * distance;
            counts[unit] += weight;
          }
        });
    Arrays.setAll(
        sums, unit -> counts[unit] > 0 ? sums[unit] / counts[unit] : Double.POSITIVE_INFINITY);
    return sums;
  }

  private interface CellVisitor {
    void visit(int unit, float cell, double weight);
  }

  private static void forEachKnown(DataSet data, CellVisitor visitor) {
    float[] cells = new float[data.columns()];
    for (int row = 0; row < data.rows(); row++) {
      data.copyValues(row, cells);
      double weight = data.weight(row);
      for (int unit = 0; unit < cells.length; unit++) {
        if (!Float.isNaN(cells[unit])) {
          visitor.visit(unit, cells[unit], weight);
        }
      }
    }
  }
}
