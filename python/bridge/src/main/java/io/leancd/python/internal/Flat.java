package io.leancd.python.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A NumPy array's own memory, in pieces, since a buffer holds under 2 GB. Thread-safe. */
public final class Flat {
  /** As NumPy names them: the kind, and the bytes. */
  private enum Type {
    U1,
    I1,
    I4,
    I8,
    F4,
    F8
  }

  private final Type type;
  private final int bytes;
  private final ByteBuffer[] pieces;
  private final int pieceLength;

  /** All pieces but the last have the same length. */
  public Flat(String type, ByteBuffer[] pieces) {
    this.type = Type.valueOf(type);
    this.bytes = Integer.parseInt(type.substring(1));
    this.pieces =
        Arrays.stream(pieces)
            .map(piece -> piece.order(ByteOrder.nativeOrder()))
            .toArray(ByteBuffer[]::new);
    this.pieceLength = pieces.length == 0 ? 1 : pieces[0].capacity() / bytes;
  }

  double get(long index) {
    ByteBuffer piece = pieces[(int) (index / pieceLength)];
    int at = (int) (index % pieceLength) * bytes;
    return switch (type) {
      case U1 -> piece.get(at) & 0xff;
      case I1 -> piece.get(at);
      case I4 -> piece.getInt(at);
      case I8 -> (double) piece.getLong(at);
      case F4 -> piece.getFloat(at);
      case F8 -> piece.getDouble(at);
    };
  }

  /** Reads a row, which must lie within one piece. */
  void copy(long from, double[] into, int count) {
    ByteBuffer row = slice(from, count);
    switch (type) {
      case U1 -> {
        for (int i = 0; i < count; i++) {
          into[i] = row.get(i) & 0xff;
        }
      }
      case I1 -> {
        for (int i = 0; i < count; i++) {
          into[i] = row.get(i);
        }
      }
      case I4 -> {
        for (int i = 0; i < count; i++) {
          into[i] = row.getInt(i * Integer.BYTES);
        }
      }
      case I8 -> {
        for (int i = 0; i < count; i++) {
          into[i] = (double) row.getLong(i * Long.BYTES);
        }
      }
      case F4 -> {
        for (int i = 0; i < count; i++) {
          into[i] = row.getFloat(i * Float.BYTES);
        }
      }
      case F8 -> row.asDoubleBuffer().get(into, 0, count);
    }
  }

  /** The same, if that takes no conversion; else it returns false. */
  boolean copyFloats(long from, float[] into, int count) {
    if (type == Type.F4) {
      slice(from, count).asFloatBuffer().get(into, 0, count);
    }
    return type == Type.F4;
  }

  /** Writes a row of an array of floats or doubles. */
  void put(long row, float[] cells) {
    ByteBuffer place = slice(row * cells.length, cells.length);
    if (type == Type.F4) {
      place.asFloatBuffer().put(cells);
      return;
    }
    for (int i = 0; i < cells.length; i++) {
      place.putDouble(i * Double.BYTES, cells[i]);
    }
  }

  /** Writes a row of an array of doubles. */
  void put(long row, double[] cells) {
    slice(row * cells.length, cells.length).asDoubleBuffer().put(cells);
  }

  private ByteBuffer slice(long from, int count) {
    return pieces[(int) (from / pieceLength)]
        .slice((int) (from % pieceLength) * bytes, count * bytes)
        .order(ByteOrder.nativeOrder());
  }
}
