package io.leancd.core.internal.update;

import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.units.HiddenLayer;

/**
 * Holds an RBM of bits symmetric under flipping all of them. In spins about ½, and in hidden states
 * about their own centre, its energy then has no fields, so the biases follow from the weights.
 */
public final class Symmetry {
  static final float VISIBLE_CENTRE = 0.5f;

  private Symmetry() {}

  /** Overwrites the biases, and gives both sides of a potential the same γ. */
  public static void impose(Parameters parameters) {
    float centre = HiddenLayer.statesOf(parameters.hiddenType()).centre().orElseThrow();
    double[] inputs = new double[parameters.hiddenSize()];
    for (int unit = 0; unit < parameters.weights().length; unit++) {
      float[] row = parameters.weights()[unit];
      double sum = 0;
      for (int hidden = 0; hidden < inputs.length; hidden++) {
        sum += row[hidden];
        inputs[hidden] += row[hidden];
      }
      parameters.visibleBias()[unit] = (float) (0 - centre * sum);
    }
    for (int hidden = 0; hidden < inputs.length; hidden++) {
      parameters.hiddenBias()[hidden] = (float) (0 - VISIBLE_CENTRE * inputs[hidden]);
    }
    float[][] potential = parameters.potential();
    for (int side = 1; side < parameters.hiddenType().curvatures(); side++) {
      System.arraycopy(potential[0], 0, potential[side], 0, inputs.length);
    }
  }
}
