package io.leancd.datasets.internal.format;

import com.google.common.primitives.UnsignedLong;
import java.nio.ByteBuffer;

/** How an array file spells a number. */
enum ElementType {
  BOOLEAN(1),
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  UINT64(8),
  FLOAT16(2),
  FLOAT32(4),
  FLOAT64(8);

  final int bytes;

  ElementType(int bytes) {
    this.bytes = bytes;
  }

  double get(ByteBuffer buffer, int index) {
    int at = index * bytes;
    return switch (this) {
      case BOOLEAN -> buffer.get(at) == 0 ? 0 : 1;
      case INT8 -> buffer.get(at);
      case UINT8 -> Byte.toUnsignedInt(buffer.get(at));
      case INT16 -> buffer.getShort(at);
      case UINT16 -> buffer.getChar(at);
      case INT32 -> buffer.getInt(at);
      case UINT32 -> (double) Integer.toUnsignedLong(buffer.getInt(at));
      case INT64 -> (double) buffer.getLong(at);
      case UINT64 -> UnsignedLong.fromLongBits(buffer.getLong(at)).doubleValue();
      case FLOAT16 -> half(buffer.getShort(at));
      case FLOAT32 -> buffer.getFloat(at);
      case FLOAT64 -> buffer.getDouble(at);
    };
  }

  /** IEEE 754 binary16, which Java 17 lacks. */
  private static double half(short bits) {
    int exponent = bits >> 10 & 0x1f;
    int fraction = bits & 0x3ff;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1f -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -size : size;
  }
}
