package io.leancd.core.internal.kernel;

import io.leancd.api.spi.States;
import java.util.Arrays;

/**
 * The units of a block's chains that are not zero, for a product that skips the others. For one
 * thread.
 */
public final class NonZeros {
  /** With more of them, real states are faster in the dense product. */
  private static final double MOST_SHARE = 0.3;

  private final int[][] units;
  private final float[][] values;
  private final int[] counts;
  private int chains;

  public NonZeros(int capacity, int size) {
    units = new int[capacity][size];
    values = new float[capacity][size];
    counts = new int[capacity];
  }

  /** Lists those of a block, and returns false if it gave up because they are too many. */
  public boolean list(States states) {
    chains = states.chains();
    long total = 0;
    for (int chain = 0; chain < chains; chain++) {
      counts[chain] =
          states.isReal()
              ? list(states.values()[chain], units[chain], values[chain])
              : list(states.bits()[chain], units[chain], values[chain]);
      total += counts[chain];
      if (states.isReal() && total > MOST_SHARE * states.units() * Math.min(chains, chain + 4)) {
        return false;
      }
    }
    return true;
  }

  private static int list(long[] bits, int[] units, float[] values) {
    int count = 0;
    for (int word = 0; word < bits.length; word++) {
      for (long ones = bits[word]; ones != 0; ones &= ones - 1) {
        units[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(ones);
      }
    }
    Arrays.fill(values, 0, count, 1);
    return count;
  }

  /** Without branches, since whether a pixel is zero cannot be predicted. */
  private static int list(float[] cells, int[] units, float[] values) {
    int count = 0;
    for (int unit = 0; unit < units.length; unit++) {
      int pattern = Float.floatToRawIntBits(cells[unit]);
      units[count] = unit;
      values[count] = cells[unit];
      count += (pattern | -pattern) >>> 31;
    }
    return count;
  }

  /**
   * The bits of {@link FloatMatrix#product}. Each panel stays in the cache while the chains pass
   * over it.
   */
  public void product(FloatMatrix matrix, float[][] out) {
    for (int panel = 0; panel < matrix.panels(); panel++) {
      for (int chain = 0; chain < chains; chain++) {
        Kernels.PRODUCTS.sparseProduct(
            matrix.panel(panel),
            units[chain],
            values[chain],
            counts[chain],
            out[chain],
            panel * ProductKernels.PANEL);
      }
    }
  }
}
