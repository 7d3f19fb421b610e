package io.leancd.datasets.internal;

import io.leancd.api.Bits;
import java.util.Arrays;

/**
 * A row of floats, kept exactly, in the least room: as bits, bytes, a list of non-zeros or floats.
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
public interface PackedRow {
  int OVERHEAD_BYTES = 40;

  /** Sees one cell. */
  interface CellVisitor {
    void visit(int index, float cell);
  }

  /** Overwrites the first {@code length} cells. */
  void unpack(float[] into, int length);

  float get(int index);

  /** Visits the cells that are not zero, in any order. */
  void forEachNonZero(CellVisitor visitor);

  /** The room that its cells take. */
  long bytes();

  static PackedRow of(float[] cells, int length) {
    int nonZeros = 0;
    int misfits = 0;
    int union = 0;
    // Without branches, since whether a pixel is zero cannot be predicted.
    for (int i = 0; i < length; i++) {
      int whole = (int) cells[i] & 0xff;
      int bits = Float.floatToRawIntBits(cells[i] + 0f);
      misfits |= bits ^ Float.floatToRawIntBits(whole);
      union |= whole;
      nonZeros += (bits | -bits) >>> 31;
    }
    // A list of non-zeros takes 64 bits for each, and the gaps one for each cell.
    if (misfits != 0 && (long) nonZeros * Long.SIZE > length && WithGaps.suits(cells, length)) {
      return WithGaps.of(cells, length);
    }
    int bitsPerCell = misfits != 0 ? Float.SIZE : union > 1 ? Byte.SIZE : 1;
    if ((long) nonZeros * (Integer.SIZE + Float.SIZE) * 2 < (long) length * bitsPerCell) {
      return Sparse.of(cells, nonZeros);
    }
    if (bitsPerCell == 1) {
      long[] words = new long[Bits.words(length)];
      Bits.pack(cells, length, words);
      return new Binary(words);
    }
    if (bitsPerCell == Byte.SIZE) {
      return Bytes.of(cells, length);
    }
    return new Floats(Arrays.copyOf(cells, length));
  }

  /** Bits or bytes of which some are missing. */
  record WithGaps(PackedRow known, long[] gaps) implements PackedRow {
    static boolean suits(float[] cells, int length) {
      int at = 0;
      while (at < length && (cells[at] == ((int) cells[at] & 0xff) || Float.isNaN(cells[at]))) {
        at++;
      }
      return at == length;
    }

    static WithGaps of(float[] cells, int length) {
      float[] known = Arrays.copyOf(cells, length);
      long[] gaps = new long[Bits.words(length)];
      for (int i = 0; i < length; i++) {
        if (Float.isNaN(known[i])) {
          known[i] = 0;
          Bits.set(gaps, i);
        }
      }
      return new WithGaps(PackedRow.of(known, length), gaps);
    }

    @Override
    public void unpack(float[] into, int length) {
      known.unpack(into, length);
      new Binary(gaps).forEachNonZero((index, one) -> into[index] = Float.NaN);
    }

    @Override
    public float get(int index) {
      return Bits.get(gaps, index) ? Float.NaN : known.get(index);
    }

    @Override
    public void forEachNonZero(CellVisitor visitor) {
      known.forEachNonZero(visitor);
      new Binary(gaps).forEachNonZero((index, one) -> visitor.visit(index, Float.NaN));
    }

    @Override
    public long bytes() {
      return known.bytes() + (long) gaps.length * Long.BYTES;
    }
  }

  /** Zeros and ones. */
  record Binary(long[] words) implements PackedRow {
    @Override
    public void unpack(float[] into, int length) {
      Bits.unpack(words, length, into);
    }

    @Override
    public float get(int index) {
      return Bits.get(words, index) ? 1 : 0;
    }

    @Override
    public void forEachNonZero(CellVisitor visitor) {
      for (int word = 0; word < words.length; word++) {
        for (long ones = words[word]; ones != 0; ones &= ones - 1) {
          visitor.visit(word * Long.SIZE + Long.numberOfTrailingZeros(ones), 1);
        }
      }
    }

    @Override
    public long bytes() {
      return (long) words.length * Long.BYTES;
    }
  }

  /** Whole numbers from 0 to 255. */
  record Bytes(byte[] levels) implements PackedRow {
    static Bytes of(float[] cells, int length) {
      byte[] levels = new byte[length];
      for (int i = 0; i < length; i++) {
        levels[i] = (byte) cells[i];
      }
      return new Bytes(levels);
    }

    @Override
    public void unpack(float[] into, int length) {
      for (int i = 0; i < length; i++) {
        into[i] = get(i);
      }
    }

    @Override
    public float get(int index) {
      return levels[index] & 0xff;
    }

    @Override
    public void forEachNonZero(CellVisitor visitor) {
      for (int i = 0; i < levels.length; i++) {
        if (levels[i] != 0) {
          visitor.visit(i, get(i));
        }
      }
    }

    @Override
    public long bytes() {
      return levels.length;
    }
  }

  /** Mostly zeros. */
  record Sparse(int[] indices, float[] values) implements PackedRow {
    static Sparse of(float[] cells, int nonZeros) {
      int[] indices = new int[nonZeros];
      float[] values = new float[nonZeros];
      int found = 0;
      for (int i = 0; found < nonZeros; i++) {
        if (cells[i] != 0) {
          indices[found] = i;
          values[found++] = cells[i];
        }
      }
      return new Sparse(indices, values);
    }

    @Override
    public void unpack(float[] into, int length) {
      Arrays.fill(into, 0, length, 0);
      for (int i = 0; i < indices.length; i++) {
        into[indices[i]] = values[i];
      }
    }

    @Override
    public float get(int index) {
      int at = Arrays.binarySearch(indices, index);
      return at < 0 ? 0 : values[at];
    }

    @Override
    public void forEachNonZero(CellVisitor visitor) {
      for (int i = 0; i < indices.length; i++) {
        visitor.visit(indices[i], values[i]);
      }
    }

    @Override
    public long bytes() {
      return (long) indices.length * (Integer.BYTES + Float.BYTES);
    }
  }

  /** Anything else. */
  record Floats(float[] values) implements PackedRow {
    @Override
    public void unpack(float[] into, int length) {
      System.arraycopy(values, 0, into, 0, length);
    }

    @Override
    public float get(int index) {
      return values[index];
    }

    @Override
    public void forEachNonZero(CellVisitor visitor) {
      for (int i = 0; i < values.length; i++) {
        if (values[i] != 0) {
          visitor.visit(i, values[i]);
        }
      }
    }

    @Override
    public long bytes() {
      return (long) values.length * Float.BYTES;
    }
  }
}
