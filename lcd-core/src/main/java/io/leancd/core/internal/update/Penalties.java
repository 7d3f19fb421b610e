package io.leancd.core.internal.update;

import io.leancd.core.internal.kernel.Kernels;
import java.util.Arrays;

/** The gradients of the penalties on weights: decay, L1, and squared L1 (Tubiana et al. 2019). */
final class Penalties {
  private final float[][] weights;
  private final float decay;
  private final float l1;
  private final float l1Squared;

  /** For each hidden unit, how hard its weights are pulled towards zero whatever their size. */
  private final float[] pull;

  Penalties(UpdateRule rule, float[][] weights) {
    this.weights = weights;
    this.decay = rule.decay();
    this.l1 = rule.l1();
    this.l1Squared = (float) (rule.l1Squared() / weights.length);
    this.pull = new float[weights[0].length];
  }

  /** Called before the rows of each update. */
  void begin() {
    Arrays.fill(pull, l1);
    if (l1Squared > 0) {
      for (float[] row : weights) {
        for (int j = 0; j < pull.length; j++) {
          pull[j] += l1Squared * Math.abs(row[j]);
        }
      }
    }
  }

  /** Subtracts the penalties' gradient from one row of the likelihood's. */
  void apply(int row, float[] gradient) {
    if (decay > 0) {
      Kernels.FLOATS.multiplyAdd(-decay, weights[row], gradient, gradient, gradient.length);
    }
    if (l1 > 0 || l1Squared > 0) {
      Kernels.FLOATS.subtractSigned(pull, weights[row], gradient);
    }
  }
}
