package io.leancd.core.internal.kernel;

import java.util.Arrays;

/**
 * Sums {@code softplus(x) = max(x, 0) + log(1 + exp(−|x|))} in an order that no vector width
 * changes. The second terms are multiplied, so that a sum takes one logarithm. For one thread.
 */
public final class Softplus {
  /** The partial results: as many as the widest vector has lanes. */
  static final int PARTIALS = 16;

  /** This many factors of at most 2 fit a double. */
  private static final int SPAN = 512;

  /** A field that adds nothing to the sum. */
  private static final float NOTHING = -ScalarDraws.EXP_LIMIT;

  private static final double LN_2 = StrictMath.log(2);

  /** The two loops over a span. Element i goes into partial {@code i % PARTIALS}. */
  interface Lanes {
    /** Sums {@code x + |x|}, and replaces each x by {@code −|x|}. */
    void sumPositive(float[] x, int from, int to, float[] partials);

    /** Multiplies {@code 1 + x}. */
    void multiplyOnePlus(float[] x, int from, int to, float[] partials);
  }

  private final float[] partials = new float[PARTIALS];

  /** The sum over the first {@code units} elements of a padded array, which is overwritten. */
  public double sum(float[] x, int units) {
    Arrays.fill(x, units, x.length, NOTHING);
    double twicePositive = 0;
    for (int from = 0; from < x.length; from += SPAN) {
      Kernels.SOFTPLUS.sumPositive(x, from, Math.min(x.length, from + SPAN), partials);
      for (float partial : partials) {
        twicePositive += partial;
      }
    }
    Kernels.DRAWS.exp(x, x.length);
    double product = 1;
    long doublings = 0;
    for (int from = 0; from < x.length; from += SPAN) {
      int exponent = Math.getExponent(product);
      doublings += exponent;
      product = Math.scalb(product, -exponent);
      Kernels.SOFTPLUS.multiplyOnePlus(x, from, Math.min(x.length, from + SPAN), partials);
      for (float partial : partials) {
        product *= partial;
      }
    }
    return twicePositive / 2 + doublings * LN_2 + StrictMath.log(product);
  }
}
