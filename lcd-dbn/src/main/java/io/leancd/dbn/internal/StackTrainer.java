package io.leancd.dbn.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.internal.stages.Stage;
import io.leancd.core.internal.stages.StagedTrainer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A trainer that begins by training one RBM after another, each on what the one below makes of the
 * data (Hinton, Osindero and Teh 2006). Each layer has its own trainer, sampler and step size.
 */
abstract class StackTrainer implements StagedTrainer {
  private static final Setting<String> LAYER_TRAINER =
      Setting.text(
              "stack.trainer", "Trainer of each layer of a stack, unless layers.N.trainer is set")
          .orElse("cd");
  private static final Setting<String> FEED =
      Setting.choice(
              "stack.feed",
              "What an upper layer is given of the layer below; samples are faster",
              "samples",
              "probabilities")
          .orElse("samples");

  @Override
  public List<Setting<?>> settings() {
    return List.of(LAYER_TRAINER, FEED);
  }

  @Override
  public Settings defaults(Settings given, int rows, Units visible) {
    return Settings.defaults()
        .with(
            TrainingSettings.EPOCHS,
            TrainingSettings.epochsFor(
                TrainingSettings.FEWEST_UPDATES, rows, given.get(TrainingSettings.BATCH)));
  }

  /**
   * A stage for each layer, with {@code outerGain} on the bottom one's upward input and the top
   * one's downward input.
   */
  static List<Stage> layers(Settings settings, float outerGain) {
    int depth = settings.get(TrainingSettings.HIDDEN).size();
    return IntStream.range(0, depth)
        .mapToObj(
            layer ->
                Stage.ofLayer(
                        layer,
                        Optional.of(LAYER_TRAINER),
                        own -> own.get(FEED).equals("probabilities"))
                    .amplified(layer == 0 ? outerGain : 1, layer == depth - 1 ? outerGain : 1))
        .toList();
  }

  /** The same weights are another distribution in the other kind of stack. */
  final void requireOwnKind(Optional<Model> start) {
    start
        .filter(model -> model.layers().size() > 1)
        .map(model -> model.kind().name().toLowerCase(Locale.ROOT))
        .filter(kind -> !kind.equals(name()))
        .ifPresent(
            kind -> {
              throw new BadInputException(
                  "Trainer '%s' cannot start from a %s; use `trainer=%s`."
                      .formatted(name(), start.get(), kind));
            });
  }
}
