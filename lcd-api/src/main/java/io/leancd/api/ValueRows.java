package io.leancd.api;

import java.util.Arrays;

/** Rows of floats, not all of them 0 or 1. */
final class ValueRows implements DataSet {
  private final float[][] rows;

  private ValueRows(float[][] rows) {
    this.rows = rows;
  }

  static DataSet copyOf(float[][] rows) {
    if (rows.length == 0 || rows[0].length == 0) {
      throw new BadInputException("The data are empty; give at least one row and one column.");
    }
    int columns = rows[0].length;
    for (int row = 0; row < rows.length; row++) {
      if (rows[row].length != columns) {
        throw new BadInputException(
            "Row %d has %d cells, but row 1 has %d; make them equal."
                .formatted(row + 1, rows[row].length, columns));
      }
    }
    if (!Arrays.stream(rows).allMatch(ValueRows::onlyZerosAndOnes)) {
      return new ValueRows(Arrays.stream(rows).map(float[]::clone).toArray(float[][]::new));
    }
    long[][] bits = new long[rows.length][Bits.words(columns)];
    for (int row = 0; row < rows.length; row++) {
      Bits.pack(rows[row], columns, bits[row]);
    }
    return new BitRows(bits, columns);
  }

  private static boolean onlyZerosAndOnes(float[] row) {
    for (float cell : row) {
      if (cell != 0 && cell != 1) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int rows() {
    return rows.length;
  }

  @Override
  public int columns() {
    return rows[0].length;
  }

  @Override
  public boolean isBinary() {
    return false;
  }

  @Override
  public void copyValues(int row, float[] into) {
    System.arraycopy(rows[row], 0, into, 0, rows[row].length);
  }
}
