package io.leancd.core.internal.check;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Ints;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Arrays;

/**
 * Nearest-neighbour adversarial accuracy (Yale et al. 2020): how often a point's nearest neighbour
 * is of its own kind, in equally many real rows and samples. It is a half if nothing tells them
 * apart, more if the samples are unlike the rows, and less if they copy them.
 */
record Adversary(double onRows, double onSamples, int size) {
  private static final int MOST_POINTS = 500;
  private static final long MOST_PRODUCTS = 1L << 29;

  /** Takes at least two of each. */
  static Adversary of(Cloud real, Cloud samples) {
    int affordable = (int) Math.sqrt(MOST_PRODUCTS / (2.0 * real.points()[0].length));
    int size = Ints.min(MOST_POINTS, affordable, real.size(), samples.size());
    float[][] points =
        ObjectArrays.concat(
            Arrays.copyOf(real.points(), size),
            Arrays.copyOf(samples.points(), size),
            float[].class);
    float[] partials = new float[FloatKernels.DOT_LANES];
    float[] difference = new float[points[0].length];
    // Each point's least squared distance to a row, and to a sample.
    float[][] nearest = new float[2][points.length];
    Arrays.stream(nearest).forEach(kind -> Arrays.fill(kind, Float.POSITIVE_INFINITY));
    for (int first = 0; first < points.length; first++) {
      for (int second = 0; second < first; second++) {
        // Each has one neighbour less of its own kind, and so gives up one of the other.
        if (first - second != size) {
          Kernels.FLOATS.multiplyAdd(
              -1, points[first], points[second], difference, difference.length);
          float squares = Kernels.FLOATS.dot(difference, difference, difference.length, partials);
          nearest[second / size][first] = Math.min(nearest[second / size][first], squares);
          nearest[first / size][second] = Math.min(nearest[first / size][second], squares);
        }
      }
    }
    double[] right = new double[2];
    for (int point = 0; point < points.length; point++) {
      int kind = point / size;
      right[kind] +=
          (1 + Integer.signum(Float.compare(nearest[1 - kind][point], nearest[kind][point]))) / 2.0;
    }
    return new Adversary(right[0] / size, right[1] / size, size);
  }

  double accuracy() {
    return (onRows + onSamples) / 2;
  }

  /** Models that are of use reach 0.7 on hard data. */
  boolean tellsThemApart() {
    return accuracy() > 0.75 + Findings.NOISE * 0.5 / Math.sqrt(2.0 * size);
  }
}
