package io.leancd.core.internal.trainers;

import io.leancd.api.BadInputException;
import io.leancd.api.HiddenType;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.LayerPlan;
import io.leancd.api.spi.TrainingLayer;
import java.util.List;

/** Maximum likelihood: the model's phase comes from a long Gibbs run, or from an exact sum. */
public final class MlTrainer implements GradientTrainer {
  /** Every update visits 2ⁿ states, which at this size takes about a second on images. */
  private static final int MOST_ENUMERATED = 20;

  private static final Setting<String> GRADIENT =
      Setting.choice(
              "ml.gradient",
              "A long Gibbs run from each row, or an exact sum over a binary layer of at most "
                  + MOST_ENUMERATED
                  + " units",
              "gibbs",
              "exact")
          .orElse("gibbs");
  private static final Setting<Integer> STEPS =
      Setting.integer(
              "ml.steps", "Steps of the long Gibbs run, in place of k", 1, Integer.MAX_VALUE)
          .orElse(1000);

  @Override
  public String name() {
    return "ml";
  }

  @Override
  public String summary() {
    return "Maximum likelihood: a long Gibbs run from each row, or a small model's exact gradient.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(GRADIENT, STEPS);
  }

  @Override
  public void check(LayerPlan layer) {
    if (isExact(layer.settings()) && layer.enumerableUnits() > MOST_ENUMERATED) {
      throw new BadInputException(
          "The exact gradient needs a binary layer of at most %d units, but the model has %s visible and %d %s hidden ones; use %sml.gradient=gibbs."
              .formatted(
                  MOST_ENUMERATED,
                  layer.visible(),
                  layer.hidden().size(),
                  HiddenType.of(layer.settings()),
                  layer.hidden().isContinuous() ? "" : "fewer hidden units, or "));
    }
    if (isExact(layer.settings()) && layer.isDoubled()) {
      throw new BadInputException(
          "A deep Boltzmann machine's layers are pretrained with doubled inputs, which have no"
              + " exact gradient; use ml.gradient=gibbs.");
    }
  }

  @Override
  public GradientEstimator start(TrainingLayer layer) {
    return isExact(layer.settings())
        ? update -> layer.recordExactly()
        : CdTrainer.fromEachRow(layer, layer.settings().get(STEPS));
  }

  private static boolean isExact(Settings settings) {
    return settings.get(GRADIENT).equals("exact");
  }
}
