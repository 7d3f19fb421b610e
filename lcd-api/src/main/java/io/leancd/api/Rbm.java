package io.leancd.api;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a restricted Boltzmann machine with binary hidden units. Immutable.
 *
 * <p>{@code P(v, h) ∝ exp(−E)}. With binary or categorical visible units {@code E = −a·v − b·h −
 * v·Wh}; with Gaussian ones {@code E = Σᵢ ((vᵢ − aᵢ)² / 2 − vᵢ (Wh)ᵢ) / σᵢ² − b·h}. A target's
 * units are categorical.
 */
public final class Rbm {
  private final Units visible;
  private final float[][] weights;
  private final float[] visibleBias;
  private final float[] hiddenBias;

  /** Copies the arrays. {@code weights} has a row for each visible unit. */
  public Rbm(Units visible, float[][] weights, float[] visibleBias, float[] hiddenBias) {
    if (weights.length != visible.size()
        || visibleBias.length != visible.size()
        || hiddenBias.length == 0
        || Arrays.stream(weights).anyMatch(row -> row.length != hiddenBias.length)) {
      throw new BadInputException(
          "The weights must be visible x hidden, with one bias for each of %s visible and %d hidden units."
              .formatted(visible, hiddenBias.length));
    }
    this.visible = visible;
    this.weights = Arrays.stream(weights).map(Rbm::finiteCopy).toArray(float[][]::new);
    this.visibleBias = finiteCopy(visibleBias);
    this.hiddenBias = finiteCopy(hiddenBias);
  }

  private static float[] finiteCopy(float[] values) {
    for (float value : values) {
      if (!Float.isFinite(value)) {
        throw new BadInputException(
            "A model's parameters must be finite, but one is " + value + ".");
      }
    }
    return values.clone();
  }

  public Units visible() {
    return visible;
  }

  public Units hidden() {
    return Units.binary(hiddenBias.length);
  }

  public int hiddenSize() {
    return hiddenBias.length;
  }

  public float weight(int visibleUnit, int hiddenUnit) {
    return weights[visibleUnit][hiddenUnit];
  }

  /** A copy of W, visible × hidden. */
  public float[][] weights() {
    return Arrays.stream(weights).map(float[]::clone).toArray(float[][]::new);
  }

  /** A copy of a. */
  public float[] visibleBias() {
    return visibleBias.clone();
  }

  /** A copy of b. */
  public float[] hiddenBias() {
    return hiddenBias.clone();
  }

  /**
   * The same distribution, with weights and visible biases that sum to zero over each categorical
   * column's states. Only then does a weight's size say what its state does.
   */
  public Rbm inZeroSumGauge() {
    float[][] centred = weights();
    float[] visibleCentred = visibleBias();
    double[] taken = new double[hiddenSize()];
    for (int column = 0; column < visible.columns(); column++) {
      if (visible.isOneHot(column)) {
        int from = visible.firstUnit(column);
        int to = visible.firstUnit(column + 1);
        double meanBias = mean(from, to, unit -> visibleBias[unit]);
        IntStream.range(from, to)
            .forEach(unit -> visibleCentred[unit] = (float) (visibleBias[unit] - meanBias));
        for (int hidden = 0; hidden < taken.length; hidden++) {
          int own = hidden;
          double mean = mean(from, to, unit -> weights[unit][own]);
          IntStream.range(from, to)
              .forEach(unit -> centred[unit][own] = (float) (weights[unit][own] - mean));
          taken[hidden] += mean;
        }
      }
    }
    float[] shifted = hiddenBias();
    for (int hidden = 0; hidden < taken.length; hidden++) {
      shifted[hidden] = (float) (shifted[hidden] + taken[hidden]);
    }
    return new Rbm(visible, centred, visibleCentred, shifted);
  }

  private static double mean(int from, int to, IntToDoubleFunction values) {
    return IntStream.range(from, to).mapToDouble(values).reduce(0, Double::sum) / (to - from);
  }

  /** True for the same units and the same bits in every parameter. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rbm that
        && visible.equals(that.visible)
        && Arrays.deepEquals(weights, that.weights)
        && Arrays.equals(visibleBias, that.visibleBias)
        && Arrays.equals(hiddenBias, that.hiddenBias);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new Object[] {weights, visibleBias, hiddenBias});
  }

  @Override
  public String toString() {
    return "RBM of " + visible + " x " + hiddenSize();
  }
}
