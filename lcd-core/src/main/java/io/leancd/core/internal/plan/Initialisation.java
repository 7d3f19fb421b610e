package io.leancd.core.internal.plan;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.units.VisibleLayer;
import io.leancd.core.internal.update.UpdateRule;
import java.util.Arrays;
import java.util.List;

/** How a layer's parameters begin, unless they are a model's. */
public record Initialisation(float deviation, boolean biasFromData, float hiddenSpread) {
  private static final Setting<Double> DEVIATION =
      Setting.real(
              "init.deviation",
              "Standard deviation of the initial weights",
              "from 0 to 1000",
              x -> x >= 0 && x <= 1000)
          .orElse(0.01);
  private static final Setting<String> VISIBLE_BIAS =
      Setting.choice(
              "init.visible-bias",
              "Start the visible biases from the data's means, or at zero",
              "data",
              "zero")
          .orElse("data");

  static final Setting<Double> HIDDEN_SPREAD =
      Setting.real(
          "init.hidden-spread",
          "Start the hidden biases evenly between minus and plus this; 0 unless set, or up to 7"
              + " over a few Gaussian columns",
          "from 0 to 100",
          x -> x >= 0 && x <= 100);

  static List<Setting<?>> all() {
    return List.of(DEVIATION, VISIBLE_BIAS, HIDDEN_SPREAD);
  }

  static Initialisation of(Settings settings) {
    return new Initialisation(
        settings.get(DEVIATION).floatValue(),
        settings.get(UpdateRule.BIASES) && settings.get(VISIBLE_BIAS).equals("data"),
        settings.get(UpdateRule.BIASES)
            ? settings.find(HIDDEN_SPREAD).orElse(0.0).floatValue()
            : 0);
  }

  /** For units with these means in so many rows. */
  public Parameters parameters(StagePlan plan, double[] means, int rows) {
    Parameters parameters = new Parameters(plan.visible(), plan.hiddenType(), plan.hidden().size());
    long address = plan.address(Purpose.INITIAL_WEIGHTS);
    float[] normals = new float[parameters.hiddenBias().length];
    for (int unit = 0; unit < means.length; unit++) {
      float[] row = parameters.weights()[unit];
      Address.normals(Address.with(address, unit), normals);
      Kernels.FLOATS.multiplyAdd(deviation, normals, row, row, row.length);
      Arrays.fill(row, parameters.hiddenSize(), row.length, 0);
    }
    for (int unit = 0; hiddenSpread > 0 && unit < parameters.hiddenSize(); unit++) {
      parameters.hiddenBias()[unit] =
          hiddenSpread * ((2f * unit + 1) / parameters.hiddenSize() - 1);
    }
    parameters.hiddenLayer().begin();
    if (biasFromData) {
      VisibleLayer.of(plan.visible()).biasFor(means, rows, parameters.visibleBias());
    }
    return parameters;
  }
}
