package io.leancd.core.internal.infer;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;

/** A view of a caller's row. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record OneRow(float[] cells, boolean isBinary) implements DataSet {
  @Override
  public int rows() {
    return 1;
  }

  @Override
  public int columns() {
    return cells.length;
  }

  @Override
  public void copyValues(int row, float[] into) {
    System.arraycopy(cells, 0, into, 0, cells.length);
  }

  @Override
  public void copyBits(int row, long[] into) {
    Bits.pack(cells, cells.length, into);
  }
}
