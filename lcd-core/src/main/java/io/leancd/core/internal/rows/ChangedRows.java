package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import java.util.function.ObjIntConsumer;

/** A view of rows with their weights, each of which is changed as it is read. */
public record ChangedRows(DataSet source, ObjIntConsumer<float[]> change) implements DataSet {
  @Override
  public int rows() {
    return source.rows();
  }

  @Override
  public int columns() {
    return source.columns();
  }

  @Override
  public boolean isBinary() {
    return false;
  }

  @Override
  public void copyValues(int row, float[] into) {
    source.copyValues(row, into);
    change.accept(into, row);
  }

  @Override
  public double weight(int row) {
    return source.weight(row);
  }
}
