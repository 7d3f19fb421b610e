package io.leancd.core.internal.plan;

import com.google.common.collect.Lists;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.Plugin;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.States;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.Trainer;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.stages.Stage;
import io.leancd.core.internal.stages.StageKeys;
import io.leancd.core.internal.stages.StagedTrainer;
import io.leancd.core.internal.units.UnitTypes;
import io.leancd.core.internal.update.UpdateRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks a run's settings, and fills in every default that is in force. */
public final class RunSettings {
  /** The most weights in a layer, so that its tensor fits one array. */
  private static final long MOST_WEIGHTS = 1L << 28;

  public static final Setting<Double> CHECKPOINT_SECONDS =
      Setting.nonNegative("checkpoint.seconds", "Time between checkpoints").orElse(60.0).neutral();

  public static final Setting<Boolean> REDRAW =
      Setting.flag(
          "redraw",
          "Draw each cell between 0 and 1 anew as 0 or 1 whenever it is trained on; not unless"
              + " set");

  /** The interfaces under which the engine looks for plugins. */
  public static final List<Class<? extends Plugin>> EXTENSION_POINTS =
      List.of(
          Trainer.class, Sampler.class, BoundProvider.class, CostModel.class, StepSizePolicy.class);

  /** Keys that describe the whole run, and so cannot differ by layer. */
  private static final List<Setting<?>> WHOLE_RUN =
      List.of(
          TrainingSettings.HIDDEN,
          TrainingSettings.HIDDEN_TYPE,
          UpdateRule.SYMMETRIC,
          TrainingSettings.VISIBLE,
          TrainingSettings.SIGMA,
          TrainingSettings.THREADS,
          Objective.KIND,
          Objective.WEIGHT,
          REDRAW,
          CHECKPOINT_SECONDS);

  private RunSettings() {}

  /** The engine's settings and those of every plugin. */
  public static List<Setting<?>> known(Plugins plugins) {
    Map<String, Setting<?>> byKey = new LinkedHashMap<>();
    Stream.concat(
            Stream.concat(engineSettings().stream(), ofTheUpdate()),
            EXTENSION_POINTS.stream()
                .flatMap(type -> plugins.all(type).stream())
                .flatMap(plugin -> plugin.settings().stream()))
        .forEach(setting -> byKey.putIfAbsent(setting.key(), setting));
    return List.copyOf(byKey.values());
  }

  private static List<Setting<?>> engineSettings() {
    return Stream.of(
            TrainingSettings.all(),
            List.<Setting<?>>of(Pace.EPOCHS, REDRAW, CHECKPOINT_SECONDS),
            Objective.all(),
            Monitoring.all())
        .flatMap(List::stream)
        .toList();
  }

  /** Those that the engine reads for any {@link GradientTrainer}. */
  private static Stream<Setting<?>> ofTheUpdate() {
    return Stream.concat(UpdateRule.all().stream(), Initialisation.all().stream());
  }

  /** Every setting in force, after the checks of the engine and of each stage's trainer. */
  public static Settings resolve(
      Settings given,
      Plugins plugins,
      Units visible,
      Optional<Model> start,
      DataDefaults defaults) {
    List<Setting<?>> known = known(plugins);
    Settings shared =
        defaults.under(Objective.resolved(checked(StageKeys.shared(given), known), visible));
    Trainer trainer = plugins.named(Trainer.class, shared.get(TrainingSettings.TRAINER));
    Settings preferred = defaultsOf(trainer, shared, known, defaults).overriddenBy(shared);
    Settings resolved =
        preferred.with(
            TrainingSettings.VISIBLE,
            preferred.find(TrainingSettings.VISIBLE).orElse(UnitTypes.name(visible)));
    checkSizes(visible, resolved.get(TrainingSettings.HIDDEN));
    List<Stage> stages = stagesOf(trainer, resolved, start);
    Abilities abilities = new Abilities(trainer, stages, visible);
    abilities.check(defaults::hasGaps);
    abilities.checkHidden(resolved);
    abilities.checkRedraw(resolved);
    boolean learnsSigma = abilities.learnsSigma(resolved) && !defaults.isAsInFirstRelease();
    resolved =
        resolved
            .resolve(engineSettings())
            .filter(key -> !learnsSigma || !key.equals(TrainingSettings.SIGMA.key()))
            .resolve(ofChosenPlugins(resolved, plugins));
    // From the top, whose default rate becomes the shared one: a rate that is given later should
    // reach it.
    for (Stage stage : Lists.reverse(stages)) {
      Settings own = ownOf(stage, given, known);
      StagePlan usual =
          StagePlan.of(stage, resolved.with(stage.name(), own.asMap()), visible, start.isPresent());
      Optional<GradientTrainer> ofLayer = stage.trainer().map(key -> usual.trainer(plugins));
      Settings asked = stage.settings(given);
      Settings ofTrainer =
          ofLayer
              .filter(other -> !other.equals(trainer))
              .map(other -> defaultsOf(other, asked, known, defaults))
              .orElse(Settings.defaults())
              .filter(key -> !asked.asMap().containsKey(key));
      own = stage.defaults().apply(usual.usualRate()).overriddenBy(ofTrainer).overriddenBy(own);
      resolved = resolved.with(stage.name(), own.asMap());
      resolved = resolved.resolve(ofChosenPlugins(stage.settings(resolved), plugins));
      if (ofLayer.isPresent()) {
        resolved = resolved.resolve(ofTheUpdate().toList());
      }
      StagePlan plan = StagePlan.of(stage, resolved, visible, start.isPresent());
      ofLayer.ifPresent(other -> new Guard(Trainer.class, other).run(() -> other.check(plan)));
      if (!own.has(TrainingSettings.RATE) && !preferred.has(TrainingSettings.RATE)) {
        resolved = withRate(resolved, stage.name(), plan.usualRate());
      }
    }
    requireStages(given, resolved);
    return resolved;
  }

  private static Settings defaultsOf(
      Trainer trainer, Settings given, List<Setting<?>> known, DataDefaults defaults) {
    return checked(defaults.of(trainer, given), known);
  }

  /** The one stage of a {@link GradientTrainer} that is the whole run's. */
  public static Stage onlyLayer() {
    return Stage.ofLayer(0, Optional.of(TrainingSettings.TRAINER), settings -> false);
  }

  /** The one place that tells the kinds of trainer apart. */
  private static List<Stage> stagesOf(Trainer trainer, Settings given, Optional<Model> start) {
    if (trainer instanceof StagedTrainer staged) {
      return staged.stages(given, start);
    }
    int depth = given.get(TrainingSettings.HIDDEN).size();
    if (trainer instanceof GradientTrainer) {
      if (depth > 1 && start.isPresent()) {
        throw new BadInputException(
            "Trainer '%s' trains one hidden layer, but the model to start from has %d; leave out `trainer`."
                .formatted(trainer.name(), depth));
      }
      if (depth > 1) {
        throw new BadInputException(
            "Trainer '%s' trains one hidden layer, not %d; give one size, or use `trainer=dbn` or dbm."
                .formatted(trainer.name(), depth));
      }
      return List.of(onlyLayer());
    }
    if (start.isPresent()) {
      throw new BadInputException(
          "Trainer '%s' runs its own loop, and cannot start from a model; choose another."
              .formatted(trainer.name()));
    }
    return IntStream.range(0, depth)
        .mapToObj(layer -> Stage.ofLayer(layer, Optional.empty(), settings -> false))
        .toList();
  }

  /** Refuses the keys of stages that the run does not have. */
  private static void requireStages(Settings given, Settings resolved) {
    for (String key : given.asMap().keySet()) {
      if (!resolved.asMap().containsKey(key)) {
        throw new BadInputException(
            key.startsWith(StageKeys.JOINT)
                ? "Setting '%s' is for joint training; use `trainer=dbm` with two or more hidden layers, or remove it."
                    .formatted(key)
                : "Setting '%s' names no layer; use layers.0 to layers.%d."
                    .formatted(key, resolved.get(TrainingSettings.HIDDEN).size() - 1));
      }
    }
  }

  /** The settings that were given for one stage alone, checked. */
  private static Settings ownOf(Stage stage, Settings given, List<Setting<?>> known) {
    Settings own = given.under(stage.name());
    if (stage.isJoint() && own.has(TrainingSettings.TRAINER)) {
      throw new BadInputException(
          "Joint training has no trainer to choose; remove 'joint.trainer'.");
    }
    for (Setting<?> setting : known) {
      boolean shared =
          WHOLE_RUN.contains(setting)
              || StageKeys.stageOf(setting.key()).isPresent()
              || (setting.equals(TrainingSettings.TRAINER)
                  && stage.trainer().equals(Optional.of(setting)));
      if (shared && own.has(setting)) {
        throw new BadInputException(
            "Setting '%s' holds for the whole run; give it without '%s.'."
                .formatted(setting.key(), stage.name()));
      }
    }
    try {
      return checked(own, known);
    } catch (BadInputException refused) {
      throw new BadInputException("In " + stage.name() + ": " + refused.getMessage(), refused);
    }
  }

  /** The first rate becomes the shared one, and only a stage that differs gets its own. */
  private static Settings withRate(Settings run, String stage, double rate) {
    return run.find(TrainingSettings.RATE).orElse(rate) == rate
        ? run.with(TrainingSettings.RATE, rate)
        : run.with(stage + "." + TrainingSettings.RATE.key(), rate);
  }

  /** Refuses unknown keys and bad values, also those of plugins that are not in use. */
  private static Settings checked(Settings settings, List<Setting<?>> known) {
    settings.requireKnown(known);
    return settings.resolve(known.stream().filter(settings::has).toList());
  }

  private static List<Setting<?>> ofChosenPlugins(Settings settings, Plugins plugins) {
    return Stream.concat(
            EngineContext.boundProvider(settings, plugins).stream(),
            Stream.<Plugin>of(
                plugins.named(CostModel.class, settings.get(TrainingSettings.COST_MODEL)),
                plugins.named(Trainer.class, settings.get(TrainingSettings.TRAINER)),
                plugins.named(Sampler.class, settings.get(TrainingSettings.SAMPLER)),
                plugins.named(StepSizePolicy.class, settings.get(TrainingSettings.STEP_SIZE))))
        .flatMap(plugin -> plugin.settings().stream())
        .toList();
  }

  private static void checkSizes(Units visible, List<Integer> hidden) {
    if (hidden.isEmpty()) {
      throw new BadInputException("Setting 'hidden' is empty; give the number of hidden units.");
    }
    long below = visible.size();
    for (int size : hidden) {
      if (below * States.padded(size) > MOST_WEIGHTS) {
        throw new BadInputException(
            "A layer of %d x %d is past the limit of %d weights; use fewer hidden units."
                .formatted(below, size, MOST_WEIGHTS));
      }
      below = size;
    }
  }
}
