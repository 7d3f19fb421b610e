package io.leancd.bounds.internal;

import io.leancd.api.Bits;
import io.leancd.api.Settings;
import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.States;
import java.util.Arrays;

/**
 * Equations 7 and 8 of the paper. An input is at least the sum of the unit's negative weights, plus
 * its least positive weight for each one that cannot fall on a weight of zero or less. The upper
 * bound is the lower bound of the negated weights, negated.
 */
public final class WeightSum implements BoundProvider {
  @Override
  public String name() {
    return "weight-sum";
  }

  @Override
  public String summary() {
    return "Bounds an input by the sums of the unit's negative and of its positive weights.";
  }

  @Override
  public Bounds start(RoundedWeights weights, Settings settings) {
    Side below = new Side(1, weights);
    Side above = new Side(-1, weights);
    int[] row = new int[weights.outputs()];
    return new Bounds() {
      @Override
      public void prepare() {
        below.clear();
        above.clear();
        for (int input = 0; input < weights.inputs(); input++) {
          weights.copyRow(input, row);
          below.add(row);
          above.add(row);
        }
        below.finish();
        above.finish();
      }

      @Override
      public void bound(States states, int chain, float[] lower, float[] upper) {
        int ones = Bits.count(states.bits()[chain]);
        below.bound(ones, lower);
        above.bound(ones, upper);
      }
    };
  }

  /** Equation 7 for the weights times a sign. */
  private static final class Side {
    private final int sign;
    private final RoundedWeights weights;
    private final int[] negativeSum;
    private final int[] notPositive;

    /** One less than the least positive weight. */
    private final int[] belowLeast;

    /** The bounds for as many ones as {@code fewestNotPositive}, or fewer. */
    private final float[] withoutSurplus;

    private int fewestNotPositive;

    Side(int sign, RoundedWeights weights) {
      this.sign = sign;
      this.weights = weights;
      negativeSum = new int[weights.outputs()];
      notPositive = new int[weights.outputs()];
      belowLeast = new int[weights.outputs()];
      withoutSurplus = new float[weights.outputs()];
    }

    void clear() {
      Arrays.fill(negativeSum, 0);
      Arrays.fill(notPositive, 0);
      Arrays.fill(belowLeast, Integer.MAX_VALUE);
    }

    /** Three loops without branches, as the JIT vectorises only short ones. */
    void add(int[] row) {
      for (int j = 0; j < row.length; j++) {
        negativeSum[j] += Math.min(sign * row[j], 0);
      }
      for (int j = 0; j < row.length; j++) {
        notPositive[j] += (sign * row[j] - 1) >>> 31;
      }
      for (int j = 0; j < row.length; j++) {
        // A weight that is not positive wraps around to a huge one.
        belowLeast[j] = Math.min(belowLeast[j], (sign * row[j] - 1) & Integer.MAX_VALUE);
      }
    }

    void finish() {
      fewestNotPositive = Integer.MAX_VALUE;
      for (int count : notPositive) {
        fewestNotPositive = Math.min(fewestNotPositive, count);
      }
      compute(0, withoutSurplus);
    }

    void bound(int ones, float[] into) {
      if (ones <= fewestNotPositive) {
        System.arraycopy(withoutSurplus, 0, into, 0, withoutSurplus.length);
      } else {
        compute(ones, into);
      }
    }

    private void compute(int ones, float[] into) {
      for (int j = 0; j < negativeSum.length; j++) {
        int surplus = ones - notPositive[j];
        int least = negativeSum[j] + (surplus & ~(surplus >> 31)) * (belowLeast[j] + 1);
        into[j] = weights.input(sign * least);
      }
    }
  }
}
