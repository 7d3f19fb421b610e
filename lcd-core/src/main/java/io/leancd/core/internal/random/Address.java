package io.leancd.core.internal.random;

import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.UnitHash;

/**
 * Random numbers by address: a draw is a function of (seed, purpose, layer, update, step, chain,
 * unit), so no generator has state, and skipping or moving work changes nothing.
 *
 * <p>Each coordinate but the last is folded into a 64-bit key by the SplitMix64 mixer (Steele, Lea
 * and Flood 2014); {@link UnitHash} takes the key and the unit to the draw.
 */
public final class Address {
  private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

  private Address() {}

  public static long of(long seed, Purpose purpose, int layer) {
    return with(with(with(0, seed), purpose.ordinal()), layer);
  }

  /** The key with one more coordinate. */
  public static long with(long key, long coordinate) {
    long z = key + GOLDEN_GAMMA * (coordinate + 1);
    z = (z ^ z >>> 30) * 0xBF58476D1CE4E5B9L;
    z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
    return z ^ z >>> 31;
  }

  /** The key with a row's cells as coordinates, for draws that do not depend on the row's place. */
  public static long withCells(long key, float[] cells) {
    long folded = key;
    for (float cell : cells) {
      // Adding zero makes minus zero the same cell.
      folded = with(folded, Float.floatToIntBits(cell + 0f));
    }
    return folded;
  }

  /** The numbers below {@code size} in a random order, by Fisher and Yates. */
  public static int[] permutation(long key, int size) {
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int j = (int) Long.remainderUnsigned(with(key, i), i + 1);
      order[i] = order[j];
      order[j] = i;
    }
    return order;
  }

  /** Fills a padded array with standard normal draws. */
  public static void normals(long key, float[] out) {
    Kernels.DRAWS.logits(key, out, out.length);
    Kernels.DRAWS.logitsToNormals(out, out.length);
  }
}
