package io.leancd.core.internal.plan;

import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import java.util.List;
import java.util.Optional;

/**
 * What a training climbs: {@code log P(label | row)}, if it predicts, plus {@code generativeWeight}
 * times {@code log P(row, label)}.
 */
public record Objective(boolean predicts, float generativeWeight) {
  static final Setting<String> KIND =
      Setting.choice(
          "objective",
          "With a target: learn to predict it, to generate whole rows, or both, as is done unless"
              + " set",
          "hybrid",
          "discriminative",
          "generative");
  static final Setting<Double> WEIGHT =
      Setting.positive(
          "generative-weight",
          "Weight of the whole row's likelihood in the hybrid objective; unless set, 8 over the"
              + " columns, but at most 1");

  /** In a model's metadata. */
  public static final String METADATA_KEY = "objective_generative_weight";

  /** The whole row's likelihood grows with its columns, and would drown the label's. */
  private static final double COLUMNS_AT_FULL_WEIGHT = 8;

  /** Under less weight, the model is not made to generate rows. */
  private static final double LEAST_FOR_SAMPLES = 0.1;

  static List<Setting<?>> all() {
    return List.of(KIND, WEIGHT);
  }

  /** The given settings with the defaults of these, if the units have a target. */
  static Settings resolved(Settings given, Units visible) {
    if (visible.classes() == 0) {
      if (given.has(KIND) || given.has(WEIGHT)) {
        throw new BadInputException(
            "Setting '%s' needs a column to predict; add `data.target`, or remove it."
                .formatted(given.has(KIND) ? KIND : WEIGHT));
      }
      return given;
    }
    if (!given.find(KIND).orElse("hybrid").equals("hybrid")) {
      if (given.has(WEIGHT)) {
        throw new BadInputException(
            "Setting '%s' is for `objective=hybrid`; remove one of them.".formatted(WEIGHT));
      }
      return given;
    }
    return given
        .with(KIND, "hybrid")
        .with(
            WEIGHT,
            given
                .find(WEIGHT)
                .orElse(Math.min(1, COLUMNS_AT_FULL_WEIGHT / (visible.columns() - 1))));
  }

  /** That of resolved settings. */
  public static Objective of(Settings settings) {
    return switch (settings.find(KIND).orElse("generative")) {
      case "hybrid" -> new Objective(true, settings.get(WEIGHT).floatValue());
      case "discriminative" -> new Objective(true, 0);
      default -> new Objective(false, 1);
    };
  }

  /**
   * Whether a model was trained to predict its target, and hardly to give rows their probabilities.
   */
  public static boolean onlyPredicts(Model model) {
    return Optional.ofNullable(model.metadata().get(METADATA_KEY))
        .map(Doubles::tryParse)
        .filter(weight -> weight < LEAST_FOR_SAMPLES)
        .isPresent();
  }
}
