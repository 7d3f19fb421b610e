package io.leancd.api;

import java.util.Arrays;

/** Bit sets in arrays of longs: unit {@code i} is bit {@code i % 64} of word {@code i / 64}. */
public final class Bits {
  private Bits() {}

  /** The words that hold this many units. */
  public static int words(int units) {
    return (units + Long.SIZE - 1) / Long.SIZE;
  }

  public static boolean get(long[] bits, int unit) {
    return (bits[unit >>> 6] >>> unit & 1) != 0;
  }

  public static void set(long[] bits, int unit) {
    bits[unit >>> 6] |= 1L << unit;
  }

  /** The first unit at or after {@code from} that is on, or -1. */
  public static int next(long[] bits, int from) {
    long mask = -1L << from;
    for (int word = from >>> 6; word < bits.length; word++) {
      if ((bits[word] & mask) != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits[word] & mask);
      }
      mask = -1L;
    }
    return -1;
  }

  /** The number of ones. */
  public static int count(long[] bits) {
    int ones = 0;
    for (long word : bits) {
      ones += Long.bitCount(word);
    }
    return ones;
  }

  /** The number of units that differ between two sets of the same length. */
  public static int flips(long[] before, long[] after) {
    int flips = 0;
    for (int word = 0; word < before.length; word++) {
      flips += Long.bitCount(before[word] ^ after[word]);
    }
    return flips;
  }

  /** A new set with all of its units on. */
  public static long[] all(int units) {
    long[] bits = new long[words(units)];
    Arrays.fill(bits, -1L);
    trim(bits, units);
    return bits;
  }

  /** Clears the spare bits of the last word. */
  public static void trim(long[] bits, int units) {
    bits[words(units) - 1] &= -1L >>> -units;
  }

  /** Sets the units whose value is 1 and clears the others. */
  public static void pack(float[] values, int units, long[] into) {
    Arrays.fill(into, 0, words(units), 0);
    for (int unit = 0; unit < units; unit++) {
      into[unit >>> 6] |= (values[unit] == 1 ? 1L : 0L) << unit;
    }
  }

  /** Writes each unit as 0 or 1. */
  public static void unpack(long[] bits, int units, float[] into) {
    for (int unit = 0; unit < units; unit++) {
      into[unit] = (int) (bits[unit >>> 6] >>> unit) & 1;
    }
  }
}
