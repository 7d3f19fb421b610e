package io.leancd.core.internal.train;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.likelihood.Enumeration;
import java.util.List;

/**
 * Maximum likelihood: the model's phase comes from a long Gibbs run, or from {@link ExactGradient}.
 */
public final class MlTrainer extends RbmTrainer {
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
  protected List<Setting<?>> ownSettings() {
    return List.of(GRADIENT, STEPS);
  }

  @Override
  public void checkShape(Settings settings, Units visible, int hidden) {
    if (isExact(settings) && Enumeration.smallerBinaryLayer(visible, hidden) > MOST_ENUMERATED) {
      throw new BadInputException(
          "The exact gradient needs a binary layer of at most %d units, but the model has %s visible and %d hidden ones; use fewer hidden units, or ml.gradient=gibbs."
              .formatted(MOST_ENUMERATED, visible, hidden));
    }
  }

  @Override
  protected GradientEstimator estimator(LayerTask task, Machine machine) {
    if (!isExact(task.settings())) {
      return new ContrastiveDivergence(task, machine, task.settings().get(STEPS));
    }
    if (task.upwardGain() != 1 || task.downwardGain() != 1) {
      throw new BadInputException(
          "A deep Boltzmann machine's layers are pretrained with doubled inputs, which have no"
              + " exact gradient; use ml.gradient=gibbs.");
    }
    return new ExactGradient(task, machine);
  }

  private static boolean isExact(Settings settings) {
    return settings.get(GRADIENT).equals("exact");
  }
}
