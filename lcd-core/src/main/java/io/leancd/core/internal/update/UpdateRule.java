package io.leancd.core.internal.update;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** How a gradient becomes a direction, whichever trainer found it. */
public record UpdateRule(
    boolean adam,
    float momentum,
    float beta1,
    float beta2,
    float epsilon,
    float decay,
    float l1,
    double l1Squared,
    Optional<Double> sparsityTarget,
    float sparsityCost,
    boolean centering,
    float centeringRate,
    int whitening,
    boolean biases,
    boolean symmetric) {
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
  public static final Setting<Double> SPARSITY_TARGET =
      Setting.real(
          "sparsity.target",
          "Mean activity that hidden units are pushed towards; none unless set",
          "between 0 and 1",
          x -> x > 0 && x < 1);
  static final Setting<Double> SPARSITY_COST =
      Setting.nonNegative("sparsity.cost", "Strength of the push towards the sparsity target")
          .orElse(1.0);
  static final Setting<Boolean> CENTERING =
      Setting.flag("centering", "Use the centred gradient of Melchior et al. 2016").orElse(true);
  static final Setting<Double> CENTERING_RATE =
      Setting.real(
              "centering-rate",
              "Share by which the hidden offsets move towards each batch's mean",
              "from 0 to 1",
              x -> x >= 0 && x <= 1)
          .orElse(0.01);
  static final Setting<Integer> WHITENING =
      Setting.integer(
              "whitening",
              "Principal axes of the rows along which an RBM's steps are evened out; 8 under ptt"
                  + " unless set",
              0,
              64)
          .orElse(0);
  public static final Setting<Boolean> BIASES =
      Setting.flag(
              "biases",
              "If false, the biases stay as they start, at zero or at a model's, and there is no"
                  + " centring")
          .orElse(true);

  public static final Setting<Boolean> SYMMETRIC =
      Setting.flag("symmetric", "Make a row of bits or spins exactly as probable as its opposite")
          .orElse(false);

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
        WHITENING,
        BIASES,
        SYMMETRIC);
  }

  public static UpdateRule of(Settings settings) {
    boolean adam = settings.get(OPTIMIZER).equals("adam");
    double momentum = settings.get(MOMENTUM);
    if (adam && momentum != 0 && momentum != Settings.defaults().get(MOMENTUM)) {
      throw new BadInputException(
          "Setting 'momentum' belongs to the sgd optimizer; with adam, set adam.beta1 instead.");
    }
    return new UpdateRule(
        adam,
        (float) momentum,
        settings.get(ADAM_BETA1).floatValue(),
        settings.get(ADAM_BETA2).floatValue(),
        settings.get(ADAM_EPSILON).floatValue(),
        settings.get(WEIGHT_DECAY).floatValue(),
        settings.get(L1).floatValue(),
        settings.get(L1_SQUARED),
        settings.find(SPARSITY_TARGET),
        settings.get(SPARSITY_COST).floatValue(),
        (settings.get(CENTERING) && settings.get(BIASES)) || settings.get(SYMMETRIC),
        settings.get(CENTERING_RATE).floatValue(),
        settings.get(WHITENING),
        settings.get(BIASES),
        settings.get(SYMMETRIC));
  }

  /** What the gradient is centred about, for visible units with these means. */
  double[] visibleOffsets(double[] means) {
    return Arrays.stream(means)
        .map(mean -> symmetric ? Symmetry.VISIBLE_CENTRE : centering ? mean : 0)
        .toArray();
  }

  private static Setting<Double> belowOne(String key, String help) {
    return Setting.real(key, help, "from 0 to below 1", x -> x >= 0 && x < 1);
  }
}
