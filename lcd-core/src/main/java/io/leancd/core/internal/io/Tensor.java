package io.leancd.core.internal.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** An array as safetensors holds it: a type, a shape, and little-endian bytes in row order. */
public record Tensor(String dtype, List<Integer> shape, ByteBuffer bytes) {
  /** A new view of the bytes, from their start. */
  @Override
  public ByteBuffer bytes() {
    return bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  static Tensor vector(float[] values) {
    return new Tensor("F32", List.of(values.length), matrix(values).bytes);
  }

  static Tensor vector(double[] values) {
    Tensor tensor = empty("F64", Double.BYTES, List.of(values.length));
    tensor.bytes().asDoubleBuffer().put(values);
    return tensor;
  }

  static Tensor matrix(float[]... rows) {
    Tensor tensor =
        empty("F32", Float.BYTES, List.of(rows.length, rows.length == 0 ? 0 : rows[0].length));
    Arrays.stream(rows).forEachOrdered(tensor.bytes().asFloatBuffer()::put);
    return tensor;
  }

  static Tensor matrix(long[]... rows) {
    Tensor tensor =
        empty("I64", Long.BYTES, List.of(rows.length, rows.length == 0 ? 0 : rows[0].length));
    Arrays.stream(rows).forEachOrdered(tensor.bytes().asLongBuffer()::put);
    return tensor;
  }

  private static Tensor empty(String dtype, int width, List<Integer> shape) {
    long size = shape.stream().mapToLong(Integer::longValue).reduce(width, Math::multiplyExact);
    return new Tensor(dtype, shape, ByteBuffer.allocate(Math.toIntExact(size)));
  }

  /** Fills rows that together have this tensor's size from its F32 or F64 elements. */
  void copyTo(float[]... rows) {
    ByteBuffer source = bytes();
    boolean wide = dtype.equals("F64");
    for (float[] row : rows) {
      for (int i = 0; i < row.length; i++) {
        row[i] = wide ? (float) source.getDouble() : source.getFloat();
      }
    }
  }

  void copyTo(long[]... rows) {
    Arrays.stream(rows).forEachOrdered(bytes().asLongBuffer()::get);
  }

  double[] toDoubles() {
    double[] values = new double[bytes.remaining() / Double.BYTES];
    bytes().asDoubleBuffer().get(values);
    return values;
  }
}
