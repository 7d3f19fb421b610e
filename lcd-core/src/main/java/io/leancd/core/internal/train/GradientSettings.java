package io.leancd.core.internal.train;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import java.util.List;

/** The settings of the initial parameters and of the update, which all built-in trainers share. */
public final class GradientSettings {
  public static final Setting<String> OPTIMIZER =
      Setting.choice("optimizer", "How gradients become a direction", "sgd", "adam").orElse("sgd");
  public static final Setting<Double> MOMENTUM =
      belowOne("momentum", "Share of the last direction that sgd adds to the gradient").orElse(0.5);
  static final Setting<Double> ADAM_BETA1 =
      belowOne("adam.beta1", "Memory of Adam's mean gradient").orElse(0.9);
  static final Setting<Double> ADAM_BETA2 =
      belowOne("adam.beta2", "Memory of Adam's mean squared gradient").orElse(0.999);
  static final Setting<Double> ADAM_EPSILON =
      Setting.real(
              "adam.epsilon",
              "Added to Adam's root mean square",
              "of at least 1e-12",
              x -> x >= 1e-12)
          .orElse(1e-6);
  public static final Setting<Double> WEIGHT_DECAY =
      Setting.nonNegative("weight-decay", "Penalty on half the sum of squared weights").orElse(0.0);
  static final Setting<Double> L1 =
      Setting.nonNegative("l1", "Penalty on the sum of absolute weights").orElse(0.0);
  static final Setting<Double> L1_SQUARED =
      Setting.nonNegative(
              "l1-squared",
              "Penalty on the square of each hidden unit's sum of absolute weights, over twice the"
                  + " visible units")
          .orElse(0.0);
  static final Setting<Double> SPARSITY_TARGET =
      Setting.real(
          "sparsity.target",
          "Mean activity that hidden units are pushed towards; none unless set",
          "between 0 and 1",
          x -> x > 0 && x < 1);
  static final Setting<Double> SPARSITY_COST =
      Setting.nonNegative("sparsity.cost", "Strength of the push towards the sparsity target")
          .orElse(1.0);
  public static final Setting<Boolean> CENTERING =
      Setting.flag("centering", "Use the centred gradient of Melchior et al. 2016").orElse(true);
  static final Setting<Double> CENTERING_RATE =
      Setting.real(
              "centering-rate",
              "Share by which the hidden offsets move towards each batch's mean",
              "from 0 to 1",
              x -> x >= 0 && x <= 1)
          .orElse(0.01);
  public static final Setting<Boolean> BIASES =
      Setting.flag("biases", "If false, all biases stay zero, and there is no centring")
          .orElse(true);
  static final Setting<Double> INIT_DEVIATION =
      Setting.real(
              "init.deviation",
              "Standard deviation of the initial weights",
              "from 0 to 1000",
              x -> x >= 0 && x <= 1000)
          .orElse(0.01);
  static final Setting<String> INIT_VISIBLE_BIAS =
      Setting.choice(
              "init.visible-bias",
              "Start the visible biases from the data's means, or at zero",
              "data",
              "zero")
          .orElse("data");

  private GradientSettings() {}

  public static List<Setting<?>> all() {
    return List.of(
        OPTIMIZER,
        MOMENTUM,
        ADAM_BETA1,
        ADAM_BETA2,
        ADAM_EPSILON,
        WEIGHT_DECAY,
        L1,
        L1_SQUARED,
        SPARSITY_TARGET,
        SPARSITY_COST,
        CENTERING,
        CENTERING_RATE,
        BIASES,
        INIT_DEVIATION,
        INIT_VISIBLE_BIAS);
  }

  /** The setting {@code rate}, or one that suits the units and the optimizer. */
  public static double rate(Settings settings, Units visible) {
    return settings.find(TrainingSettings.RATE).orElseGet(() -> defaultRate(settings, visible));
  }

  public static double defaultRate(Settings settings, Units visible) {
    if (settings.get(OPTIMIZER).equals("adam")) {
      return visible.type() == Units.Type.GAUSSIAN ? 0.0005 : 0.005;
    }
    return visible.type() == Units.Type.GAUSSIAN ? gaussianRate(settings, visible) : 0.2;
  }

  /**
   * Gaussian means are unbounded, so hidden units that move together overshoot: faces and digits
   * diverged from about 20 σ² over the number of hidden units.
   */
  private static double gaussianRate(Settings settings, Units visible) {
    int hidden = settings.get(TrainingSettings.HIDDEN).get(0);
    return Math.min(0.02, 3.0 / hidden) * Math.min(1, visible.sigma() * visible.sigma());
  }

  private static Setting<Double> belowOne(String key, String help) {
    return Setting.real(key, help, "from 0 to below 1", x -> x >= 0 && x < 1);
  }
}
