package io.leancd.core.internal.stages;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.GradientTrainer;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;

/**
 * One part of a training, which has settings, epochs and checkpoints of its own.
 *
 * @param name the prefix of its own keys
 * @param layer its place in a stack, from 0; joint training comes after the top layer
 * @param trainer the setting that names its {@link GradientTrainer}, if it has one
 * @param takesProbabilities whether, under its settings, it is fed the means of the layer below and
 *     not samples
 * @param upwardGain a factor on the hidden input: 2 at the bottom of a deep Boltzmann machine
 * @param downwardGain a factor on the visible input: 2 at the top of one
 * @param defaults what it does not take from the whole run, given the usual rate for its units
 */
public record Stage(
    String name,
    int layer,
    Optional<Setting<String>> trainer,
    Predicate<Settings> takesProbabilities,
    float upwardGain,
    float downwardGain,
    DoubleFunction<Settings> defaults) {
  public static Stage ofLayer(
      int layer, Optional<Setting<String>> trainer, Predicate<Settings> takesProbabilities) {
    return new Stage(
        StageKeys.prefix(layer),
        layer,
        trainer,
        takesProbabilities,
        1,
        1,
        rate -> Settings.defaults());
  }

  /** The stage that trains so many layers together. */
  public static Stage joint(int depth, DoubleFunction<Settings> defaults) {
    return new Stage(StageKeys.JOINT, depth, Optional.empty(), settings -> false, 1, 1, defaults);
  }

  public Stage amplified(float upward, float downward) {
    return new Stage(name, layer, trainer, takesProbabilities, upward, downward, defaults);
  }

  public boolean isJoint() {
    return name.equals(StageKeys.JOINT);
  }

  /** The settings in force for this stage of a run, in which {@code trainer} names the stage's. */
  public Settings settings(Settings run) {
    Settings inForce = StageKeys.of(run, name);
    return trainer.isEmpty() || run.under(name).has(TrainingSettings.TRAINER)
        ? inForce
        : inForce.with(TrainingSettings.TRAINER, inForce.get(trainer.get()));
  }
}
