package io.leancd.core.internal.share;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A serializable copy of any rows, with all that they say of themselves. */
final class PackedRows implements DataSet, Portable<DataSet> {
  private static final long serialVersionUID = 1L;

  private final int columns;
  private final long[][] bits;
  private final float[][] values;
  private final double[] weights;
  private final List<Integer> categories;
  private final int classes;
  private final Map<String, String> metadata;

  PackedRows(DataSet rows) {
    columns = rows.columns();
    bits = new long[rows.isBinary() ? rows.rows() : 0][Bits.words(columns)];
    values = new float[rows.rows() - bits.length][columns];
    for (int row = 0; row < bits.length; row++) {
      rows.copyBits(row, bits[row]);
    }
    for (int row = 0; row < values.length; row++) {
      rows.copyValues(row, values[row]);
    }
    weights = IntStream.range(0, rows.rows()).mapToDouble(rows::weight).toArray();
    categories = new ArrayList<>(rows.categories());
    classes = rows.classes();
    metadata = new HashMap<>(rows.metadata());
  }

  @Override
  public DataSet get() {
    return this;
  }

  @Override
  public int rows() {
    return weights.length;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public boolean isBinary() {
    return values.length == 0;
  }

  @Override
  public void copyValues(int row, float[] into) {
    if (isBinary()) {
      Bits.unpack(bits[row], columns, into);
    } else {
      System.arraycopy(values[row], 0, into, 0, columns);
    }
  }

  @Override
  public void copyBits(int row, long[] into) {
    System.arraycopy(bits[row], 0, into, 0, bits[row].length);
  }

  @Override
  public double weight(int row) {
    return weights[row];
  }

  @Override
  public List<Integer> categories() {
    return categories;
  }

  @Override
  public int classes() {
    return classes;
  }

  @Override
  public Map<String, String> metadata() {
    return metadata;
  }
}
