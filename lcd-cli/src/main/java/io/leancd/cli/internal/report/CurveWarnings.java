package io.leancd.cli.internal.report;

import io.leancd.api.EpochReport;
import io.leancd.cli.internal.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads divergence and overfitting off the learning curves. */
final class CurveWarnings {
  // Healthy curves wander by a few percent, and the reconstruction error of PCD by more.
  private static final double DIVERGED_LIKELIHOOD = 0.25;
  private static final double DIVERGED_ERROR = 1.0;
  private static final double OVERFITTED_FALL = 0.05;

  private CurveWarnings() {}

  static List<String> of(List<EpochReport> epochs) {
    List<String> warnings = new ArrayList<>();
    for (Stage stage : Stage.split(epochs)) {
      String where = stage.name().isEmpty() ? "" : " in " + stage.name();
      signOfDivergence(stage)
          .map(
              sign ->
                  "Training may have diverged%s: %s. %s"
                      .formatted(
                          where,
                          sign,
                          slowDown(stage)
                              + " If pcd's chains are caught in clusters, set pcd.lifetime=200."))
          .or(() -> signOfOverfitting(stage).map(sign -> overfitting(where, sign)))
          .ifPresent(warnings::add);
    }
    return warnings;
  }

  static String overfitting(String where, String sign) {
    return "The model may be overfitting%s: %s. Train for fewer epochs, add weight decay, or use fewer hidden units."
        .formatted(where, sign);
  }

  private static String slowDown(Stage stage) {
    return Arrays.stream(stage.values("rate")).max().stream()
        .mapToObj(
            rate -> "Lower the rate, say to %s, or raise k.".formatted(Text.rounded(rate / 4, 1)))
        .findFirst()
        .orElse("Lower the rate, or raise k.");
  }

  private static Optional<String> signOfDivergence(Stage stage) {
    return worsened(stage, "pseudo_likelihood", 1, DIVERGED_LIKELIHOOD)
        .or(() -> worsened(stage, "reconstruction_error", -1, DIVERGED_ERROR));
  }

  private static Optional<String> signOfOverfitting(Stage stage) {
    return worsened(stage, "validation_log_likelihood", 1, OVERFITTED_FALL)
        .or(() -> worsened(stage, "validation_pseudo_likelihood", 1, OVERFITTED_FALL));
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
    if (sign * (values[best] - last) <= share * Math.abs(values[best])) {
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
