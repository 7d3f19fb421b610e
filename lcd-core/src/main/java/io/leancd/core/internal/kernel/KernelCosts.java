package io.leancd.core.internal.kernel;

import io.leancd.api.spi.States;

/** Rough processor cycles of the kernels for one chain, by which one is preferred to another. */
public final class KernelCosts {
  private KernelCosts() {}

  /** All outputs, from every row. */
  public static double dense(int inputs, int outputs, boolean real) {
    return inputs * (real ? 1.2 * vectors(outputs) : vectors(outputs) + 2);
  }

  /** All outputs, from listed rows. These come from the second cache, which the dense sum hides. */
  public static double rows(double rows, int outputs) {
    return rows * (0.9 * vectors(outputs) + 1) + vectors(outputs);
  }

  /** Some outputs, each from all of its weights. A float sum waits for each addition. */
  public static double chosen(double chosen, int inputs, boolean real) {
    return real
        ? chosen * 4 * inputs
        : Math.min(1, chosen) * inputs + chosen * (1.2 * vectors(inputs) + 40);
  }

  /** Some outputs, each from the weights of the listed rows. */
  public static double chosenRows(double chosen, double rows) {
    return chosen * (5 * rows + 30);
  }

  private static double vectors(int units) {
    return (double) States.padded(units) / Kernels.lanes();
  }
}
