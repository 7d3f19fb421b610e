package io.leancd.api;

/** Binary rows, one bit a cell. */
final class BitRows implements DataSet {
  private final long[][] rows;
  private final int columns;

  BitRows(long[][] rows, int columns) {
    long[] all = Bits.all(Units.binary(columns).size());
    int last = all.length - 1;
    for (long[] row : rows) {
      if (row.length != all.length || (row[last] & ~all[last]) != 0) {
        throw new BadInputException(
            "A row of %d bits takes %d words, with the spare bits clear."
                .formatted(columns, all.length));
      }
    }
    this.rows = rows;
    this.columns = columns;
  }

  @Override
  public int rows() {
    return rows.length;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public boolean isBinary() {
    return true;
  }

  @Override
  public void copyValues(int row, float[] into) {
    Bits.unpack(rows[row], columns, into);
  }

  @Override
  public void copyBits(int row, long[] into) {
    System.arraycopy(rows[row], 0, into, 0, rows[row].length);
  }
}
