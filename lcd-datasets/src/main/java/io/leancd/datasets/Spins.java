package io.leancd.datasets;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.datasets.internal.load.Recipe;

/**
 * The spin convention, in which an RBM's energy is {@code −a·s − b·σ − s·Wσ}, with visible spins s
 * and hidden spins σ of −1 and +1. A bit is {@code (s + 1) / 2}, so the same distribution has other
 * parameters in bits. Continuous hidden units stay as they are.
 */
public final class Spins {
  private Spins() {}

  /**
   * The model whose parameters in the spin convention are these. It reads and writes rows of −1 and
   * +1.
   */
  public static Model modelOf(Rbm inSpins) {
    Rbm inBits = toBits(inSpins);
    return Model.of(inBits)
        .withMetadata(new Preprocessing(Recipe.plain(inBits.visible()).ofSpins()).toMetadata());
  }

  /** The parameters in bits, from those in spins. */
  public static Rbm toBits(Rbm inSpins) {
    return substituted(inSpins, 2, -1);
  }

  /**
   * The parameters in spins, from those in bits. They are for other programs: a {@link Model} would
   * take them for those of bits.
   */
  public static Rbm fromBits(Rbm inBits) {
    return substituted(inBits, 0.5, 0.5);
  }

  /**
   * Puts {@code factor * x + shift} for each two-valued state of the energy, and gathers the terms
   * in x.
   */
  private static Rbm substituted(Rbm rbm, double factor, double shift) {
    if (!rbm.visible().equals(Units.binary(rbm.visible().size()))) {
      throw new BadInputException(
          "Only binary visible units without a target can be spins, and these are %s; take the weights as they are."
              .formatted(rbm.visible()));
    }
    double hiddenFactor = rbm.hiddenType().isContinuous() ? 1 : factor;
    double hiddenShift = rbm.hiddenType().isContinuous() ? 0 : shift;
    float[][] weights = rbm.weights();
    float[] visibleBias = rbm.visibleBias();
    float[] hiddenBias = rbm.hiddenBias();
    double[] columnSums = new double[hiddenBias.length];
    for (int visible = 0; visible < weights.length; visible++) {
      double rowSum = 0;
      for (int hidden = 0; hidden < columnSums.length; hidden++) {
        rowSum += weights[visible][hidden];
        columnSums[hidden] += weights[visible][hidden];
        weights[visible][hidden] *= (float) (factor * hiddenFactor);
      }
      visibleBias[visible] = (float) (factor * (visibleBias[visible] + hiddenShift * rowSum));
    }
    for (int hidden = 0; hidden < columnSums.length; hidden++) {
      hiddenBias[hidden] =
          (float) (hiddenFactor * (hiddenBias[hidden] + shift * columnSums[hidden]));
    }
    return rbm.with(weights, visibleBias, hiddenBias);
  }
}
