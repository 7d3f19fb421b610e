package io.leancd.datasets.internal.format;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A matrix's entries in any order. Those in one place add up. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SparseMatrix(int height, int width, int[] downs, int[] acrosses, double[] values) {
  static SparseMatrix of(int height, int width, int[] downs, int[] acrosses, double[] values)
      throws IOException {
    if (height < 0
        || width < 0
        || downs.length != values.length
        || acrosses.length != values.length
        || !areBelow(downs, height)
        || !areBelow(acrosses, width)) {
      throw damaged();
    }
    return new SparseMatrix(height, width, downs, acrosses, values);
  }

  /** From where each row's entries start. The lists may have room to spare. */
  static SparseMatrix ofRows(int height, int width, int[] starts, int[] acrosses, double[] values)
      throws IOException {
    if (height < 0
        || starts.length != height + 1L
        || starts[0] != 0
        || starts[height] > Math.min(acrosses.length, values.length)
        || IntStream.range(0, height).anyMatch(down -> starts[down] > starts[down + 1])) {
      throw damaged();
    }
    int[] downs = new int[starts[height]];
    for (int down = 0; down < height; down++) {
      Arrays.fill(downs, starts[down], starts[down + 1], down);
    }
    return of(
        height,
        width,
        downs,
        Arrays.copyOf(acrosses, downs.length),
        Arrays.copyOf(values, downs.length));
  }

  static SparseMatrix ofColumns(int height, int width, int[] starts, int[] downs, double[] values)
      throws IOException {
    return ofRows(/* height= */ width, /* width= */ height, starts, downs, values).transposed();
  }

  SparseMatrix transposed() {
    return new SparseMatrix(width, height, acrosses, downs, values);
  }

  static int[] indices(double[] numbers) {
    return Arrays.stream(numbers).mapToInt(number -> (int) number).toArray();
  }

  private static boolean areBelow(int[] indices, int size) {
    return Arrays.stream(indices).allMatch(index -> index >= 0 && index < size);
  }

  static IOException damaged() {
    return new IOException("the parts of its sparse matrix do not fit together");
  }

  /** Gathers entries whose number is not known. */
  static final class Builder {
    private final IntStream.Builder downs = IntStream.builder();
    private final IntStream.Builder acrosses = IntStream.builder();
    private final DoubleStream.Builder values = DoubleStream.builder();

    void add(int down, int across, double value) {
      if (value != 0) {
        downs.add(down);
        acrosses.add(across);
        values.add(value);
      }
    }

    SparseMatrix build(int height, int width) throws IOException {
      return of(
          height,
          width,
          downs.build().toArray(),
          acrosses.build().toArray(),
          values.build().toArray());
    }
  }
}
