package io.leancd.cli.internal.report;

import com.google.common.primitives.Doubles;
import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Warning;
import io.leancd.cli.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Reads divergence and overfitting off the learning curves. */
final class CurveWarnings {
  // Healthy curves wander by a few percent, and the reconstruction error of PCD by more.
  private static final double DIVERGED_LIKELIHOOD = 0.25;
  private static final double DIVERGED_ERROR = 1.0;
  private static final double OVERFITTED_FALL = 0.05;
  // A nearly perfect fit is near zero, where any wander is a large share.
  private static final double LEAST_FALL = 0.05;

  private CurveWarnings() {}

  static List<Warning> of(List<EpochReport> epochs, Settings run) {
    List<Warning> warnings = new ArrayList<>();
    for (Stage stage : Stage.split(epochs)) {
      String where = stage.name().isEmpty() ? "" : " in " + stage.name();
      signOfDivergence(stage)
          .map(
              sign ->
                  new Warning(
                      "diverged",
                      "Training may have diverged%s: %s. %s"
                          .formatted(where, sign, steadying(stage, run))))
          .or(() -> signOfOverfitting(stage).map(sign -> overfitting(where, sign)))
          .ifPresent(warnings::add);
    }
    return warnings;
  }

  private static Warning overfitting(String where, String sign) {
    return new Warning(
        "overfitting",
        "The model may be overfitting%s: %s. Train for fewer epochs, add weight decay, or use fewer hidden units."
            .formatted(where, sign));
  }

  /** Advice that differs from the stage's settings, under keys that reach the stage. */
  private static String steadying(Stage stage, Settings run) {
    Settings own = run.under(stage.name().isEmpty() ? "layers.0" : stage.name());
    Map<String, Object> inForce = run.overriddenBy(own).asMap();
    UnaryOperator<String> key =
        name ->
            !stage.name().isEmpty()
                ? stage.name() + "." + name
                : own.asMap().containsKey(name) ? "layers.0." + name : name;
    Function<String, Optional<Double>> number =
        name ->
            Optional.ofNullable(inForce.get(name)).map(value -> Doubles.tryParse(value.toString()));
    String trainer =
        Text.of(
            stage.name().isEmpty() || own.has(TrainingSettings.TRAINER)
                ? inForce.get("trainer")
                : stage.name().equals("joint") ? "" : inForce.get("stack.trainer"));
    String advice =
        "Lower the rate%s, or raise %s."
            .formatted(
                number
                    .apply("rate")
                    .map(
                        rate ->
                            ", say to %s=%s"
                                .formatted(key.apply("rate"), Text.rounded(rate / 4, 1)))
                    .orElse(""),
                key.apply(trainer.equals("ml") ? "ml.steps" : "k"));
    double lifetime = number.apply("pcd.lifetime").map(now -> Math.floor(now / 4)).orElse(200.0);
    boolean persistent =
        List.of("pcd", "renewed").contains(trainer)
            && !Text.of(inForce.get("pcd.restart")).equals("true");
    return persistent && lifetime >= 1
        ? "%s If the chains are caught in clusters, set %s=%s."
            .formatted(advice, key.apply("pcd.lifetime"), Text.of(lifetime))
        : advice;
  }

  private static Optional<String> signOfDivergence(Stage stage) {
    return worsened(stage, Metrics.PSEUDO_LIKELIHOOD, 1, DIVERGED_LIKELIHOOD)
        .or(() -> worsened(stage, Metrics.RECONSTRUCTION_ERROR, -1, DIVERGED_ERROR));
  }

  private static Optional<String> signOfOverfitting(Stage stage) {
    return worsened(stage, Metrics.VALIDATION + Metrics.LOG_LIKELIHOOD, 1, OVERFITTED_FALL)
        .or(
            () ->
                worsened(
                    stage, Metrics.VALIDATION + Metrics.PSEUDO_LIKELIHOOD, 1, OVERFITTED_FALL));
  }

  /**
   * Says so if a figure ended worse than its best by more than a share of that best.
   *
   * @param sign 1 if more is better, −1 if less is
   */
  private static Optional<String> worsened(Stage stage, String figure, int sign, double share) {
    Stage measured = stage.with(figure);
    double[] values = measured.values(figure);
    if (values.length == 0) {
      return Optional.empty();
    }
    int best = 0;
    for (int epoch = 1; epoch < values.length; epoch++) {
      best = sign * values[epoch] > sign * values[best] ? epoch : best;
    }
    double last = values[values.length - 1];
    if (sign * (values[best] - last) <= Math.max(LEAST_FALL, share * Math.abs(values[best]))) {
      return Optional.empty();
    }
    return Optional.of(
        "the %s was %s in epoch %s and ended at %s"
            .formatted(
                figure.replace('_', ' '),
                Text.rounded(values[best], 4),
                measured.epochs().get(best).epoch(),
                Text.rounded(last, 4)));
  }
}
