package io.leancd.core.internal.kernel;

/**
 * The logarithm of a product, at the cost of few logarithms. Factors lie within a float's range.
 */
public final class LogProduct {
  private LogProduct() {}

  /** Of the first {@code count} factors. */
  public static double of(float[] factors, int count) {
    double log = 0;
    double product = 1;
    for (int i = 0; i < count; i++) {
      product *= factors[i];
      if (product > 1e250 || product < 1e-250) {
        log += StrictMath.log(product);
        product = 1;
      }
    }
    return log + StrictMath.log(product);
  }
}
