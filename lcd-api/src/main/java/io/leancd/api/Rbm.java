package io.leancd.api;

import java.util.Arrays;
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
