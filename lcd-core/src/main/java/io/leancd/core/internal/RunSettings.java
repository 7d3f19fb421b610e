package io.leancd.core.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.Plugin;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.States;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.Trainer;
import io.leancd.core.Lcd;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.stack.StackTrainer;
import io.leancd.core.internal.train.Checkpoints;
import io.leancd.core.internal.train.GradientSettings;
import io.leancd.core.internal.train.LayerSettings;
import io.leancd.core.internal.train.MonitorSettings;
import io.leancd.core.internal.train.PcdTrainer;
import io.leancd.core.internal.train.Plan;
import io.leancd.core.internal.train.RbmTrainer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Checks a run's settings, and fills in every default that is in force. */
public final class RunSettings {
  /** The most weights in a layer, so that its tensor fits one array. */
  private static final long MOST_WEIGHTS = 1L << 28;

  /** Keys that describe the whole run, and so cannot differ by layer. */
  private static final List<Setting<?>> WHOLE_RUN =
      List.of(
          TrainingSettings.HIDDEN,
          TrainingSettings.VISIBLE,
          TrainingSettings.SIGMA,
          TrainingSettings.THREADS,
          Checkpoints.SECONDS);

  private RunSettings() {}

  /** The engine's settings and those of every plugin. */
  public static List<Setting<?>> known(Plugins plugins) {
    Map<String, Setting<?>> byKey = new LinkedHashMap<>();
    Stream.concat(
            engineSettings().stream(),
            Lcd.extensionPoints().stream()
                .flatMap(type -> plugins.all(type).stream())
                .flatMap(plugin -> plugin.settings().stream()))
        .forEach(setting -> byKey.putIfAbsent(setting.key(), setting));
    return List.copyOf(byKey.values());
  }

  private static List<Setting<?>> engineSettings() {
    return Stream.of(
            TrainingSettings.all(),
            List.<Setting<?>>of(Plan.EPOCHS, Checkpoints.SECONDS),
            MonitorSettings.all())
        .flatMap(List::stream)
        .toList();
  }

  /** The units that the settings ask for, on this data. */
  static Units visible(Settings settings, DataSet data) {
    boolean categorical = !data.categories().isEmpty();
    return switch (settings
        .find(TrainingSettings.VISIBLE)
        .orElse(categorical ? "categorical" : "binary")) {
      case "gaussian" -> Units.gaussian(data.columns(), settings.get(TrainingSettings.SIGMA));
      case "binary" -> Units.binary(data.columns());
      default -> {
        if (!categorical) {
          throw new BadInputException(
              "Categorical units need one-hot rows that declare their categories; see"
                  + " DataSet.withCategories.");
        }
        yield Units.categorical(data.categories());
      }
    };
  }

  static Settings resolve(Settings given, Plugins plugins, Units visible) {
    List<Setting<?>> known = known(plugins);
    Settings resolved =
        PcdTrainer.withDefaultLifetime(checked(LayerSettings.shared(given), known))
            .with(TrainingSettings.VISIBLE, visible.type().name().toLowerCase(Locale.ROOT));
    List<Integer> hidden = resolved.get(TrainingSettings.HIDDEN);
    checkShape(resolved, plugins, visible, hidden);
    resolved = resolved.resolve(engineSettings()).resolve(ofChosenPlugins(resolved, plugins));
    Trainer trainer = plugins.named(Trainer.class, resolved.get(TrainingSettings.TRAINER));

    // From the top, whose default rate becomes the shared one: a later --rate should reach it.
    for (int layer = hidden.size() - 1; layer >= 0; layer--) {
      String stage = LayerSettings.prefix(layer);
      resolved = resolved.with(stage, ownOf(stage, given, known, trainer).asMap());
      Settings inForce =
          trainer instanceof StackTrainer
              ? StackTrainer.layerSettings(resolved, layer, plugins)
              : LayerSettings.of(resolved, layer);
      resolved = withPluginsOf(inForce, resolved, plugins);
      Units below = layer == 0 ? visible : Units.binary(hidden.get(layer - 1));
      if (plugins.named(Trainer.class, inForce.get(TrainingSettings.TRAINER))
          instanceof RbmTrainer single) {
        single.checkShape(inForce, below, hidden.get(layer));
      }
      if (!given.has(TrainingSettings.RATE) && !given.under(stage).has(TrainingSettings.RATE)) {
        resolved = withRate(resolved, stage, GradientSettings.defaultRate(inForce, below));
      }
    }
    if (trainer instanceof StackTrainer stack && stack.trainsJointly() && hidden.size() > 1) {
      Settings own = ownOf(LayerSettings.JOINT, given, known, trainer);
      if (own.has(TrainingSettings.TRAINER)) {
        throw new BadInputException(
            "Joint training has no trainer to choose; remove 'joint.trainer'.");
      }
      Settings defaults = stack.jointDefaults(resolved.overriddenBy(own), visible);
      resolved = resolved.with(LayerSettings.JOINT, defaults.overriddenBy(own).asMap());
      resolved = withPluginsOf(LayerSettings.of(resolved, LayerSettings.JOINT), resolved, plugins);
    }
    for (String key : given.asMap().keySet()) {
      if (!resolved.asMap().containsKey(key)) {
        throw new BadInputException(
            key.startsWith(LayerSettings.JOINT)
                ? "Setting '%s' is for joint training; use --trainer dbm with two or more hidden layers, or remove it."
                    .formatted(key)
                : "Setting '%s' names no layer; use layers.0 to layers.%d."
                    .formatted(key, hidden.size() - 1));
      }
    }
    return resolved;
  }

  /** The settings that were given for one stage alone, checked. */
  private static Settings ownOf(
      String stage, Settings given, List<Setting<?>> known, Trainer trainer) {
    Settings own = given.under(stage);
    for (Setting<?> setting : known) {
      if (own.has(setting) && !mayDiffer(setting, trainer)) {
        throw new BadInputException(
            "Setting '%s' holds for the whole run; give it without '%s.'."
                .formatted(setting.key(), stage));
      }
    }
    try {
      return checked(own, known);
    } catch (BadInputException refused) {
      throw new BadInputException("In " + stage + ": " + refused.getMessage(), refused);
    }
  }

  /** Whether a stage of this trainer may have a value of its own. */
  private static boolean mayDiffer(Setting<?> setting, Trainer trainer) {
    return !WHOLE_RUN.contains(setting)
        && LayerSettings.stageOf(setting.key()).isEmpty()
        && !(trainer instanceof RbmTrainer && setting.equals(TrainingSettings.TRAINER));
  }

  /** Checks one stage, and adds the defaults of its plugins to the run's settings. */
  private static Settings withPluginsOf(Settings stage, Settings run, Plugins plugins) {
    checkOptimizer(stage);
    return run.resolve(ofChosenPlugins(stage, plugins));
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

  private static void checkShape(
      Settings settings, Plugins plugins, Units visible, List<Integer> hidden) {
    if (hidden.isEmpty()) {
      throw new BadInputException("Setting 'hidden' is empty; give the number of hidden units.");
    }
    Trainer trainer = plugins.named(Trainer.class, settings.get(TrainingSettings.TRAINER));
    if (hidden.size() > 1 && trainer instanceof RbmTrainer) {
      throw new BadInputException(
          "Trainer '%s' trains one hidden layer, not %d; give one size, or use --trainer dbn or dbm."
              .formatted(trainer.name(), hidden.size()));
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

  private static void checkOptimizer(Settings settings) {
    double momentum = settings.get(GradientSettings.MOMENTUM);
    boolean chosen =
        momentum != 0 && momentum != Settings.defaults().get(GradientSettings.MOMENTUM);
    if (chosen && settings.get(GradientSettings.OPTIMIZER).equals("adam")) {
      throw new BadInputException(
          "Setting 'momentum' belongs to the sgd optimizer; with adam, set adam.beta1 instead.");
    }
  }
}
