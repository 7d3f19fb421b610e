package io.leancd.datasets.internal.load;

/**
 * Random numbers by address, from the SplitMix64 mixer of Steele, Lea and Flood (2014). Stored
 * models replay these draws, so they never change.
 */
final class Draws {
  static final long SHUFFLE = -1;
  static final long SPLIT = -2;
  static final long GAPS = -3;

  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private Draws() {}

  /** The stream for a row, or for one of the purposes above. */
  static long stream(long seed, long row) {
    return at(at(seed, 0), row);
  }

  /** A number in [0, 1). */
  static double uniform(long stream, int index) {
    return (double) (at(stream, index) >>> 11) * 0x1p-53;
  }

  static void shuffle(int[] items, long stream) {
    for (int last = items.length - 1; last > 0; last--) {
      int other = (int) (uniform(stream, last) * (last + 1));
      int item = items[other];
      items[other] = items[last];
      items[last] = item;
    }
  }

  private static long at(long stream, long index) {
    long z = stream + (index + 1) * GOLDEN_GAMMA;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
