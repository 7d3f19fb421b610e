package io.leancd.bounds.internal;

import io.leancd.api.Bits;
import io.leancd.api.Settings;
import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.States;
import java.util.Arrays;

/**
 * Equations 9 to 12 of the paper. With r the first unit's weights, {@code d = |v − r|} and {@code Δ
 * = |w − r|}, they reduce to {@code v·w = v·r + r·(w − r) ± dΔ}, which has no squares to cancel.
 */
public final class Triangle implements BoundProvider {
  @Override
  public String name() {
    return "triangle";
  }

  @Override
  public String summary() {
    return "Bounds an input by the triangle inequality, for binary or real states.";
  }

  @Override
  public boolean boundsRealStates() {
    return true;
  }

  @Override
  public Bounds start(RoundedWeights weights, Settings settings) {
    return new Distances(weights);
  }

  private static final class Distances implements Bounds {
    /** Below this, no float in a bound or in the product overflows. */
    private static final double LARGEST_PRODUCT = 1e37;

    private final RoundedWeights weights;
    private final int[] column;
    private final int[] reference;
    private final float[] offset;
    private final float[] distance;

    /** {@code |w| + |r|}, with which every rounding error grows. */
    private final float[] reach;

    /**
     * A float product of n terms is within 2n × 2⁻²⁴ × |v||w| of the truth while n is at most 2²³
     * (Higham's γ). The rest covers this class's own few roundings.
     */
    private final double error;

    private double referenceSquare;
    private double farthest;

    Distances(RoundedWeights weights) {
      this.weights = weights;
      column = new int[weights.inputs()];
      reference = new int[weights.inputs()];
      offset = new float[weights.outputs()];
      distance = new float[weights.outputs()];
      reach = new float[weights.outputs()];
      error = (2.0 * weights.inputs() + 64) * 0x1p-24;
    }

    @Override
    public void prepare() {
      double quantum = weights.quantum();
      weights.copyColumn(0, reference);
      long rr = dot(reference, reference);
      referenceSquare = rr * quantum * quantum;
      farthest = 0;
      for (int j = 0; j < offset.length; j++) {
        weights.copyColumn(j, column);
        long ww = dot(column, column);
        long wr = dot(column, reference);
        offset[j] = (float) ((wr - rr) * quantum * quantum);
        distance[j] = (float) (Math.sqrt((double) (ww - 2 * wr + rr)) * quantum);
        reach[j] = (float) ((Math.sqrt((double) ww) + Math.sqrt((double) rr)) * quantum);
        farthest = Math.max(farthest, reach[j]);
      }
    }

    private static long dot(int[] x, int[] y) {
      long sum = 0;
      for (int i = 0; i < x.length; i++) {
        sum += (long) x[i] * y[i];
      }
      return sum;
    }

    @Override
    public void bound(States states, int chain, float[] lower, float[] upper) {
      double vv = 0;
      double vr = 0;
      if (states.isReal()) {
        float[] values = states.values()[chain];
        for (int i = 0; i < reference.length; i++) {
          vv += (double) values[i] * values[i];
          vr += (double) values[i] * reference[i];
        }
      } else {
        long[] bits = states.bits()[chain];
        for (int i = Bits.next(bits, 0); i >= 0; i = Bits.next(bits, i + 1)) {
          vv++;
          vr += reference[i];
        }
      }
      bound(vv, vr * weights.quantum(), lower, upper);
    }

    private void bound(double vv, double vr, float[] lower, float[] upper) {
      double span = Math.sqrt(vv) + Math.sqrt(referenceSquare);
      if (!(span < LARGEST_PRODUCT && span * farthest < LARGEST_PRODUCT)) {
        Arrays.fill(lower, Float.NEGATIVE_INFINITY);
        Arrays.fill(upper, Float.POSITIVE_INFINITY);
        return;
      }
      // Where v is near r the terms of d² cancel, leaving the doubles' own rounding.
      double squared = vv - 2 * vr + referenceSquare + span * span * error * 0x1p-28;
      float d = Math.nextUp((float) Math.sqrt(squared));
      float slack = Math.nextUp((float) (error * span));
      float centre = (float) vr;
      for (int j = 0; j < offset.length; j++) {
        float radius = d * distance[j] + slack * reach[j] + Float.MIN_NORMAL;
        lower[j] = centre + offset[j] - radius;
        upper[j] = centre + offset[j] + radius;
      }
    }
  }
}
