package io.leancd.core.internal.rows;

import com.google.common.primitives.Floats;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds missing cells, which are NaN in all units of their column. */
public final class Gaps {
  private Gaps() {}

  public static boolean in(float[] cells) {
    return amongFirst(cells, cells.length);
  }

  public static boolean amongFirst(float[] cells, int units) {
    for (int unit = 0; unit < units; unit++) {
      if (Float.isNaN(cells[unit])) {
        return true;
      }
    }
    return false;
  }

  /** The rows that have any, in order. */
  public static int[] rowsOf(DataSet data) {
    if (data.isBinary()) {
      return new int[0];
    }
    float[] cells = new float[data.columns()];
    return IntStream.range(0, data.rows())
        .filter(
            row -> {
              data.copyValues(row, cells);
              return in(cells);
            })
        .toArray();
  }

  /** A row's missing columns, in order. */
  public static int[] columnsOf(float[] cells, Units units) {
    return IntStream.range(0, units.columns())
        .filter(column -> Float.isNaN(cells[units.firstUnit(column)]))
        .toArray();
  }

  /** Whether every known cell is 0 or 1. */
  public static boolean areAmongBits(DataSet data) {
    float[] cells = new float[data.columns()];
    for (int row = 0; row < data.rows() && !data.isBinary(); row++) {
      data.copyValues(row, cells);
      for (float cell : cells) {
        if (cell != 0 && cell != 1 && !Float.isNaN(cell)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Writes values, in order, into those of a row's first units that are missing. */
  public static void fill(float[] cells, int units, float[] values) {
    int place = 0;
    for (int unit = 0; unit < units; unit++) {
      if (Float.isNaN(cells[unit])) {
        cells[unit] = values[place++];
      }
    }
  }

  /** A copy of a row with these values, in order, in its gaps. */
  public static float[] completed(float[] cells, float[] values) {
    float[] row = cells.clone();
    fill(row, row.length, values);
    return row;
  }

  /** A copy of one row. */
  public static float[] cells(DataSet data, int row) {
    float[] cells = new float[data.columns()];
    data.copyValues(row, cells);
    return cells;
  }

  /** Makes a gap of a row's target, if the units have one. Returns the row. */
  public static float[] hideLabel(float[] cells, Units units) {
    Arrays.fill(cells, units.size() - units.classes(), units.size(), Float.NaN);
    return cells;
  }

  /** A row's class from 0; −1 if it is missing. */
  public static int label(float[] cells, Units units) {
    return Floats.asList(cells).subList(units.size() - units.classes(), units.size()).indexOf(1f);
  }

  /** Whole rows with a gap in place of any label. */
  public static DataSet unlabelled(DataSet data, Units units) {
    return units.classes() == 0
        ? data
        : new ChangedRows(data, (cells, row) -> hideLabel(cells, units));
  }

  /** Rows that have only the units before a target get a gap for it. */
  public static DataSet widened(DataSet data, Units units) {
    return units.classes() > 0 && data.columns() == units.size() - units.classes()
        ? data.withLabels(IntStream.range(0, data.rows()).map(row -> -1).toArray(), units.classes())
        : data;
  }
}
