package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import java.util.Arrays;
import java.util.List;

/** A view of sets with the same columns, one after another and without their weights. */
public final class JoinedRows implements DataSet {
  private final List<DataSet> parts;
  private final int[] ends;

  /** No part is empty. */
  public JoinedRows(List<DataSet> parts) {
    this.parts = List.copyOf(parts);
    ends = parts.stream().mapToInt(DataSet::rows).toArray();
    Arrays.parallelPrefix(ends, Integer::sum);
  }

  @Override
  public int rows() {
    return ends[ends.length - 1];
  }

  @Override
  public int columns() {
    return parts.get(0).columns();
  }

  @Override
  public boolean isBinary() {
    return parts.stream().allMatch(DataSet::isBinary);
  }

  @Override
  public void copyValues(int row, float[] into) {
    int part = partOf(row);
    parts.get(part).copyValues(row - ends[part] + parts.get(part).rows(), into);
  }

  @Override
  public void copyBits(int row, long[] into) {
    int part = partOf(row);
    parts.get(part).copyBits(row - ends[part] + parts.get(part).rows(), into);
  }

  private int partOf(int row) {
    return Math.abs(Arrays.binarySearch(ends, row) + 1);
  }
}
