package io.leancd.api;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a restricted Boltzmann machine. Immutable.
 *
 * <p>{@code P(v, h) ∝ exp(−E)}. With binary or categorical visible units {@code E = −a·v − b·h −
 * v·Wh}; with Gaussian ones {@code E = Σᵢ ((vᵢ − aᵢ)² / 2 − vᵢ (Wh)ᵢ) / σᵢ² − b·h}. A target's
 * units are categorical. Continuous hidden units add their {@linkplain HiddenType potentials} to E.
 */
public final class Rbm {
  private static final float LEAST_CURVATURE = 1e-8f;

  private final Units visible;
  private final float[][] weights;
  private final float[] visibleBias;
  private final float[] hiddenBias;
  private final HiddenType hiddenType;
  private final float[][] potential;

  /**
   * With binary hidden units. Copies the arrays. {@code weights} has a row for each visible unit.
   */
  public Rbm(Units visible, float[][] weights, float[] visibleBias, float[] hiddenBias) {
    this(visible, weights, visibleBias, hiddenBias, HiddenType.BINARY);
  }

  /**
   * With hidden units of any type, and a row of {@code potential} for each of its {@link
   * HiddenType#parameters}.
   */
  public Rbm(
      Units visible,
      float[][] weights,
      float[] visibleBias,
      float[] hiddenBias,
      HiddenType hiddenType,
      float[]... potential) {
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
    this.hiddenType = hiddenType;
    this.potential = Arrays.stream(potential).map(Rbm::finiteCopy).toArray(float[][]::new);
    checkPotential();
  }

  private void checkPotential() {
    if (potential.length != hiddenType.parameters().size()
        || Arrays.stream(potential).anyMatch(row -> row.length != hiddenBias.length)) {
      throw new BadInputException(
          "The potential of %d %s hidden units must be %s, each with a number for each unit."
              .formatted(hiddenBias.length, hiddenType, hiddenType.parameters()));
    }
    if (hiddenType.isContinuous() && visible.isContinuous()) {
      throw new BadInputException(
          "Gaussian visible units under %s hidden units have an unbounded energy; make one of the layers discrete."
              .formatted(hiddenType));
    }
    for (int row = 0; row < hiddenType.curvatures(); row++) {
      for (float gamma : potential[row]) {
        if (gamma < LEAST_CURVATURE || gamma > 1 / LEAST_CURVATURE) {
          throw new BadInputException(
              "Each of %s must be from 1e-8 to 1e8, but one is %s; at 0 or below, the energy is unbounded."
                  .formatted(hiddenType.parameters().get(row), gamma));
        }
      }
    }
  }

  /** Other weights and biases of this shape, with the same units and potential. */
  public Rbm with(float[][] otherWeights, float[] otherVisibleBias, float[] otherHiddenBias) {
    return new Rbm(visible, otherWeights, otherVisibleBias, otherHiddenBias, hiddenType, potential);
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
    return hiddenType.units(hiddenBias.length);
  }

  public HiddenType hiddenType() {
    return hiddenType;
  }

  /**
   * A copy of the hidden units' own parameters, with a row for each of {@link
   * HiddenType#parameters}.
   */
  public float[][] potential() {
    return Arrays.stream(potential).map(float[]::clone).toArray(float[][]::new);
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
    return with(centred, visibleCentred, shifted);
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
        && Arrays.equals(hiddenBias, that.hiddenBias)
        && hiddenType == that.hiddenType
        && Arrays.deepEquals(potential, that.potential);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new Object[] {weights, visibleBias, hiddenBias});
  }

  @Override
  public String toString() {
    return "RBM of "
        + visible
        + " x "
        + hiddenSize()
        + (hiddenType.isContinuous() ? " " + hiddenType : "");
  }
}
