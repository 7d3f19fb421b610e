package io.leancd.api;

import java.util.List;
import java.util.Map;

/** Chosen rows of another data set, with weights and categories of their own. */
final class DataView implements DataSet {
  private final DataSet source;
  private final int[] sourceRows;
  private final double[] weights;
  private final List<Integer> categories;

  DataView(DataSet source, int[] sourceRows, double[] weights, List<Integer> categories) {
    this.source = source;
    this.sourceRows = sourceRows;
    this.weights = weights;
    this.categories = categories;
  }

  @Override
  public int rows() {
    return sourceRows.length;
  }

  @Override
  public int columns() {
    return source.columns();
  }

  @Override
  public boolean isBinary() {
    return source.isBinary();
  }

  @Override
  public void copyValues(int row, float[] into) {
    source.copyValues(sourceRows[row], into);
  }

  @Override
  public void copyBits(int row, long[] into) {
    source.copyBits(sourceRows[row], into);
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
    return source.classes();
  }

  @Override
  public Map<String, String> metadata() {
    // What was said of the source's columns does not hold for others.
    return categories.equals(source.categories()) ? source.metadata() : Map.of();
  }
}
