package io.leancd.core.internal.update;

import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Arrays;

/** Turns gradients into a direction, row by row. Threads may do different rows at once. */
interface Optimizer {
  /** The optimizer that the rule names, for rows of the given lengths. */
  static Optimizer of(UpdateRule rule, int rows, int length) {
    if (rule.adam()) {
      return new Adam(rule, rows, length);
    }
    float momentum = rule.momentum();
    return momentum == 0 ? (row, gradient) -> {} : new Momentum(momentum, new float[rows][length]);
  }

  /** Called before the rows of each update. */
  default void begin(long update) {}

  /** Replaces a row of the gradient by that row of the direction. */
  void direct(int row, float[] gradient);

  /** Forgets the direction in which it was going. */
  default void halt() {}

  default void describe(SavedState saved) {}

  /** {@code velocity = momentum * velocity + gradient}, and the direction is the velocity. */
  final class Momentum implements Optimizer {
    private final float momentum;
    private final float[][] velocity;

    private Momentum(float momentum, float[][] velocity) {
      this.momentum = momentum;
      this.velocity = velocity;
    }

    @Override
    public void direct(int row, float[] gradient) {
      Kernels.FLOATS.accumulate(momentum, velocity[row], gradient);
    }

    @Override
    public void halt() {
      Arrays.stream(velocity).forEach(row -> Arrays.fill(row, 0));
    }

    @Override
    public void describe(SavedState saved) {
      saved.floats("velocity", velocity);
    }
  }

  /** Adam (Kingma and Ba 2015): the mean gradient over its root mean square, both made unbiased. */
  final class Adam implements Optimizer {
    private final float beta1;
    private final float beta2;
    private final float epsilon;
    // Kept as decaying sums, which are the means over (1 - beta).
    private final float[][] gradients;
    private final float[][] squares;
    private float gradientShare;
    private float squareShare;

    private Adam(UpdateRule rule, int rows, int length) {
      beta1 = rule.beta1();
      beta2 = rule.beta2();
      epsilon = rule.epsilon();
      gradients = new float[rows][length];
      squares = new float[rows][length];
    }

    @Override
    public void begin(long update) {
      gradientShare = (float) ((1 - beta1) / (1 - StrictMath.pow(beta1, update + 1.0)));
      squareShare = (float) ((1 - beta2) / (1 - StrictMath.pow(beta2, update + 1.0)));
    }

    @Override
    public void direct(int row, float[] gradient) {
      Kernels.FLOATS.accumulateSquares(beta2, squares[row], gradient);
      Kernels.FLOATS.accumulate(beta1, gradients[row], gradient);
      Kernels.FLOATS.divideByRoot(gradientShare, gradient, squareShare, squares[row], epsilon);
    }

    @Override
    public void halt() {
      Arrays.stream(gradients).forEach(row -> Arrays.fill(row, 0));
    }

    @Override
    public void describe(SavedState saved) {
      saved.floats("gradients", gradients);
      saved.floats("squares", squares);
    }
  }
}
