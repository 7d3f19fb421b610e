package io.leancd.core.internal.update;

import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Arrays;

/**
 * Keeps each gradient until the next, for its norm and their dot product. Threads may do different
 * rows at once.
 */
public final class GradientTrace {
  private final Parameters last;

  /**
   * A term for each row of weights and each bias, so that the threads do not decide the order of
   * the sum.
   */
  private final double[] squares;

  private final double[] dots;
  private final float[] partials = new float[FloatKernels.DOT_LANES];

  GradientTrace(Parameters zeros) {
    last = zeros;
    squares = new double[zeros.weights().length + 2];
    dots = new double[squares.length];
  }

  void weights(int unit, float[] gradient, float[] dotScratch) {
    take(unit, gradient, last.weights()[unit], dotScratch);
  }

  void biases(float[] visible, float[] hidden) {
    take(squares.length - 2, visible, last.visibleBias(), partials);
    take(squares.length - 1, hidden, last.hiddenBias(), partials);
  }

  private void take(int term, float[] gradient, float[] before, float[] dotScratch) {
    squares[term] = Kernels.FLOATS.dot(gradient, gradient, gradient.length, dotScratch);
    dots[term] = Kernels.FLOATS.dot(gradient, before, gradient.length, dotScratch);
    System.arraycopy(gradient, 0, before, 0, gradient.length);
  }

  public double squaredNorm() {
    return sum(squares);
  }

  public double dotLast() {
    return sum(dots);
  }

  /** A stream's own sum is compensated, in ways that differ between JDKs. */
  private static double sum(double[] terms) {
    return Arrays.stream(terms).reduce(0, Double::sum);
  }

  void describe(SavedState saved) {
    last.describe(saved);
  }
}
