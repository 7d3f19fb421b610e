package io.leancd.core.internal.update;

import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Arrays;

/**
 * The centred gradient (Melchior, Fischer and Wiskott 2016).
 *
 * <p>The energy is written in {@code v − μ} and {@code h − λ}, where μ is the data's mean and λ a
 * sliding mean of h under the data. The direction is found in those terms, and then taken back to
 * the ordinary parameters: {@code Δa −= ΔW λ} and {@code Δb −= ΔWᵀ μ}.
 */
final class Centering {
  private final float[] visibleOffsets;
  private final float[] hiddenOffsets;
  private final float slide;
  private final float[] visibleShift;

  /** One row for each group, so that the threads do not decide the order of the sum. */
  private final float[][] hiddenShifts;

  /** Keeps the live {@code visibleOffsets}, which in a deep machine slide with the layer below. */
  Centering(UpdateRule rule, Machine machine, float[] visibleOffsets) {
    Parameters parameters = machine.parameters();
    this.visibleOffsets = visibleOffsets;
    hiddenOffsets = new float[parameters.hiddenBias().length];
    Arrays.fill(
        hiddenOffsets, 0, parameters.hiddenSize(), parameters.hiddenLayer().centre().orElse(0f));
    slide = rule.symmetric() ? 0 : rule.centeringRate();
    visibleShift = new float[parameters.visibleBias().length];
    hiddenShifts = new float[machine.weights().groups()][hiddenOffsets.length];
  }

  float visibleOffset(int unit) {
    return visibleOffsets[unit];
  }

  float[] hiddenOffsets() {
    return hiddenOffsets;
  }

  /** Moves λ towards a batch's mean; the first batch sets it. */
  void begin(float[] hiddenMean, long update) {
    float share = update == 0 && slide > 0 ? 1 : slide;
    for (int j = 0; j < hiddenOffsets.length; j++) {
      hiddenOffsets[j] += share * (hiddenMean[j] - hiddenOffsets[j]);
    }
  }

  /** {@code ∇W −= μ ∇bᵀ + ∇a λᵀ} for one row, where ∇b carries the coupling as ∇W does. */
  void center(
      int unit, float[] gradient, float visibleGradient, float coupling, float[] hiddenGradient) {
    Kernels.FLOATS.multiplyAdd(
        -coupling * visibleOffsets[unit], hiddenGradient, gradient, gradient, gradient.length);
    Kernels.FLOATS.multiplyAdd(
        -visibleGradient, hiddenOffsets, gradient, gradient, gradient.length);
  }

  /** Notes what one row of ΔW does to the biases. A group's rows come in order. */
  void note(int unit, float[] direction, float[] dotScratch) {
    float[] shift = hiddenShifts[unit / Weights.GROUP];
    if (unit % Weights.GROUP == 0) {
      Arrays.fill(shift, 0);
    }
    Kernels.FLOATS.multiplyAdd(visibleOffsets[unit], direction, shift, shift, shift.length);
    visibleShift[unit] = Kernels.FLOATS.dot(direction, hiddenOffsets, direction.length, dotScratch);
  }

  /** Takes the biases' directions back to the ordinary parameters. */
  void uncenter(Machine machine, float[] visibleDirection, float[] hiddenDirection) {
    Kernels.FLOATS.multiplyAdd(
        -machine.downwardGain(),
        visibleShift,
        visibleDirection,
        visibleDirection,
        visibleDirection.length);
    for (float[] shift : hiddenShifts) {
      Kernels.FLOATS.multiplyAdd(
          -machine.upwardGain(), shift, hiddenDirection, hiddenDirection, shift.length);
    }
  }

  void describe(SavedState saved) {
    saved.floats("hidden_offsets", hiddenOffsets);
  }
}
