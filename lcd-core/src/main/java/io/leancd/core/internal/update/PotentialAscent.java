package io.leancd.core.internal.update;

import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.statistics.Statistics;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Learns the potential of continuous hidden units, and holds their scale.
 *
 * <p>Dividing a unit's state by s leaves P(v) as it is, if its weights, bias and δ are multiplied
 * by s, and each γ by s². So the likelihood does not decide the scale, and a penalty on the weights
 * would only shrink it. Each update therefore moves it a little towards a variance of 1 over the
 * data, as Tubiana, Cocco and Monasson (2019) have it, and the gradient moves only δ and the ratio
 * of the γ.
 */
public final class PotentialAscent {
  /** The share of the way to a batch's own scale that an update goes. */
  private static final float SLIDE = 0.02f;

  /** A variance counts as at most this, so that no batch jolts the chains. */
  private static final float MOST_VARIANCE = 20;

  /**
   * A flatter potential lets a state run away. A unit that would need one keeps a smaller variance.
   */
  private static final float FLATTEST = 0.05f;

  private static final float STEEPEST = 1e4f;

  /**
   * Adam steps alike in all parameters, but these few act on a whole unit. At the weights' pace δ
   * outruns them to below zero, and dReLU units end behind the ReLU ones that they include.
   */
  private static final float PACE_UNDER_ADAM = 0.1f;

  private final Parameters parameters;
  private final float pace;
  private final int curvatures;
  private final boolean learnsRatio;
  private final boolean learns;
  private final Optimizer optimizer;
  private final float[][] direction;
  private final float[] scales;

  /**
   * By how much the log of every γ must fall to make up for a step in each row, so that the mean of
   * h U′(h) stays.
   */
  private final float[][] shares;

  PotentialAscent(UpdateRule rule, Parameters parameters) {
    this.parameters = parameters;
    curvatures = parameters.hiddenType().curvatures();
    learns = rule.biases();
    pace = rule.adam() ? PACE_UNDER_ADAM : 1;
    learnsRatio = !rule.symmetric();
    scales = new float[parameters.hiddenBias().length];
    direction = new float[parameters.potential().length][scales.length];
    shares = new float[direction.length][scales.length];
    optimizer = Optimizer.of(rule, direction.length, scales.length);
    Arrays.fill(scales, 1);
  }

  /**
   * Finds an update's direction and scales. The gradient is that of {@code target}, if any, and so
   * much of the likelihood's.
   */
  void direct(
      Statistics data, Statistics model, float weight, @Nullable Statistics target, long update) {
    float[][] potential = parameters.potential();
    for (int unit = 0; unit < parameters.hiddenSize(); unit++) {
      measure(data, unit);
      for (int row = 0; learns && row < direction.length; row++) {
        direction[row][unit] =
            weight * (data.potentialSlopes()[row][unit] - model.potentialSlopes()[row][unit])
                + (target == null ? 0 : target.potentialSlopes()[row][unit]);
      }
      // In log γ, and along the directions that leave the scale alone.
      float total = 0;
      for (int side = 0; side < curvatures; side++) {
        direction[side][unit] *= potential[side][unit];
        total += direction[side][unit];
      }
      for (int row = 0; row < direction.length; row++) {
        direction[row][unit] -= shares[row][unit] * total;
      }
      for (int side = 0; !learnsRatio && side < curvatures; side++) {
        direction[side][unit] = 0;
      }
    }
    optimizer.begin(update);
    for (int row = 0; row < direction.length; row++) {
      optimizer.direct(row, direction[row]);
      for (int unit = 0; unit < direction[row].length; unit++) {
        direction[row][unit] *= pace;
      }
    }
    for (int unit = 0; unit < parameters.hiddenSize(); unit++) {
      float common = 0;
      for (int row = 0; row < direction.length; row++) {
        common += shares[row][unit] * direction[row][unit];
      }
      for (int side = 0; side < curvatures; side++) {
        direction[side][unit] = (direction[side][unit] - common) * potential[side][unit];
      }
    }
  }

  private void measure(Statistics data, int unit) {
    float meanSquare = 0;
    float flattest = STEEPEST;
    for (int side = 0; side < curvatures; side++) {
      meanSquare -= 2 * data.potentialSlopes()[side][unit];
      flattest = Math.min(flattest, parameters.potential()[side][unit]);
    }
    float virial = 0;
    for (int row = 0; row < shares.length; row++) {
      shares[row][unit] =
          data.potentialSlopes()[row][unit]
              * (row < curvatures ? 2 * parameters.potential()[row][unit] : 1);
      virial += row < curvatures ? shares[row][unit] : 0;
    }
    for (float[] row : shares) {
      row[unit] /= virial;
    }
    float variance = meanSquare - data.hiddenMean()[unit] * data.hiddenMean()[unit];
    float growth = 1 + SLIDE * (Math.min(Math.max(0, variance), MOST_VARIANCE) - 1);
    scales[unit] = (float) Math.sqrt(Math.max(growth, Math.min(1, FLATTEST / flattest)));
  }

  float[][] direction() {
    return direction;
  }

  /** Takes a row of weights, or the hidden bias, to this update's scale. */
  void rescale(float[] row) {
    Kernels.FLOATS.multiply(scales, row, row);
  }

  /** Takes the step, and then the new scale. */
  void move(float rate) {
    move(parameters, rate, direction, parameters);
    float[][] potential = parameters.potential();
    Arrays.stream(potential).forEach(this::rescale);
    Arrays.stream(potential, 0, curvatures).forEach(this::rescale);
    rescale(parameters.hiddenBias());
  }

  /** Makes a potential that of {@code from} after a step, which takes no γ out of its bounds. */
  public static void move(Parameters from, float rate, float[][] direction, Parameters to) {
    for (int row = 0; row < direction.length; row++) {
      boolean bounded = row < from.hiddenType().curvatures();
      for (int unit = 0; unit < direction[row].length; unit++) {
        float before = from.potential()[row][unit];
        float after = before + rate * direction[row][unit];
        to.potential()[row][unit] =
            bounded
                ? Math.max(Math.min(before, FLATTEST), Math.min(after, Math.max(before, STEEPEST)))
                : after;
      }
    }
  }

  void halt() {
    optimizer.halt();
  }

  void describe(SavedState saved) {
    optimizer.describe(saved);
  }
}
