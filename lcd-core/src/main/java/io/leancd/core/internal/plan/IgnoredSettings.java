package io.leancd.core.internal.plan;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Trainer;
import io.leancd.core.internal.stages.StageKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which settings came to nothing under a trainer that runs its own loop. */
public final class IgnoredSettings {
  /** Those that {@link Trainer#train} says any trainer reads. */
  private static final List<Setting<?>> READ_BY_ALL =
      List.of(
          TrainingSettings.HIDDEN,
          TrainingSettings.VISIBLE,
          TrainingSettings.SIGMA,
          TrainingSettings.TRAINER,
          TrainingSettings.K,
          TrainingSettings.CHAINS,
          TrainingSettings.EPOCHS,
          TrainingSettings.BATCH,
          TrainingSettings.RATE,
          TrainingSettings.SEED,
          TrainingSettings.THREADS);

  private IgnoredSettings() {}

  /** {@code handedOn} are the keys that the trainer gave back to the engine. */
  public static Optional<String> warning(
      Trainer trainer, Settings given, Set<String> handedOn, Plugins plugins) {
    Set<String> read =
        Stream.concat(READ_BY_ALL.stream(), trainer.settings().stream())
            .map(Setting::key)
            .collect(Collectors.toSet());
    // A run's own configuration file gives every default too.
    Settings defaults = Settings.defaults().resolve(RunSettings.known(plugins));
    List<String> ignored =
        given.resolve(RunSettings.known(plugins)).asMap().entrySet().stream()
            .filter(entry -> !entry.getValue().equals(defaults.asMap().get(entry.getKey())))
            .map(Map.Entry::getKey)
            .filter(key -> !read.contains(StageKeys.withoutStage(key)) && !handedOn.contains(key))
            .map("'%s'"::formatted)
            .toList();
    return ignored.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The trainer '%s' runs its own loop and does not declare %s, which the model records but which had no effect; leave that out, or ask the trainer's author."
                .formatted(trainer.name(), String.join(", ", ignored)));
  }
}
