package io.leancd.core.internal.kernel;

/**
 * The last step of a random draw: from a 64-bit key and a unit's number to 32 bits.
 *
 * <p>It is Chris Wellons's {@code triple32} mixer (Hash Function Prospector, public domain) on a
 * Weyl sequence. One half of the key starts the sequence, and the other enters after the first
 * round.
 */
public final class UnitHash {
  static final int WEYL = 0x9E3779B9;
  static final int FIRST = 0xED5AD4BB;
  static final int SECOND = 0xAC4C1B51;
  static final int THIRD = 0x31848BAB;

  /** A uniform is an odd number over this, so it is never 0 or 1 and {@code 1 - u} is exact. */
  static final float DENOMINATOR = 0x1p24f;

  private UnitHash() {}

  public static int bits(long key, int unit) {
    int x = unit * WEYL + (int) key;
    x = (x ^ x >>> 17) * FIRST + (int) (key >>> 32);
    x = (x ^ x >>> 11) * SECOND;
    x = (x ^ x >>> 15) * THIRD;
    return x ^ x >>> 14;
  }

  /** One of 2²³ evenly spaced numbers strictly between 0 and 1. */
  public static float uniform(long key, int unit) {
    return numerator(key, unit) / DENOMINATOR;
  }

  static float numerator(long key, int unit) {
    return (float) (bits(key, unit) >>> 8 | 1);
  }
}
