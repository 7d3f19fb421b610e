package io.leancd.core.internal.stack;

import io.leancd.api.BadInputException;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.train.EpochLoop;
import io.leancd.core.internal.train.Feed;
import io.leancd.core.internal.train.LayerSettings;
import io.leancd.core.internal.train.LayerTask;
import io.leancd.core.internal.train.RbmTrainer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A trainer that begins by training one RBM after another, each on what the one below makes of the
 * data (Hinton, Osindero and Teh 2006). Each layer has its own trainer, sampler and step size.
 */
public abstract class StackTrainer implements Trainer {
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

  /** Whether a stage named {@link LayerSettings#JOINT} follows the layers. */
  public boolean trainsJointly() {
    return false;
  }

  /** The settings that the joint stage does not take from the layers, with their defaults. */
  public Settings jointDefaults(Settings inForce, Units visible) {
    return Settings.defaults();
  }

  /**
   * The settings in force for one layer, in which {@code trainer} names that layer's.
   *
   * @throws BadInputException if that trainer cannot train a layer
   */
  public static Settings layerSettings(Settings run, int layer, Plugins plugins) {
    Settings inForce = LayerSettings.of(run, layer);
    String name =
        run.under(LayerSettings.prefix(layer)).has(TrainingSettings.TRAINER)
            ? inForce.get(TrainingSettings.TRAINER)
            : inForce.get(LAYER_TRAINER);
    if (!(plugins.named(Trainer.class, name) instanceof RbmTrainer)) {
      throw new BadInputException(
          "Trainer '%s' cannot train layer %d of a stack; choose one of %s."
              .formatted(
                  name,
                  layer,
                  plugins.all(Trainer.class).stream()
                      .filter(RbmTrainer.class::isInstance)
                      .map(Trainer::name)
                      .collect(Collectors.joining(", "))));
    }
    return inForce.with(TrainingSettings.TRAINER, name);
  }

  /**
   * Trains the layers from the bottom up, or takes from the checkpoint those that are done.
   *
   * @param outerGain the factor on the bottom RBM's upward input and the top one's downward input
   */
  protected static List<Rbm> pretrain(TrainingJob job, float outerGain) {
    List<Integer> hidden = job.settings().get(TrainingSettings.HIDDEN);
    List<Rbm> layers = new ArrayList<>();
    LayerTask below = null;
    for (int layer = 0; layer < hidden.size(); layer++) {
      Settings settings = layerSettings(job.settings(), layer, job.plugins());
      boolean real = settings.get(FEED).equals("probabilities");
      LayerTask task =
          new LayerTask(
              new EngineContext(settings, job.plugins()),
              job.engine(Workers.class),
              below == null
                  ? job.engine(Feed.class)
                  : new LayerFeed(below, layers.get(layer - 1), real),
              below == null ? job.visible() : Units.binary(below.hidden()),
              hidden.get(layer),
              layer,
              layer == 0 ? outerGain : 1,
              layer == hidden.size() - 1 ? outerGain : 1);
      RbmTrainer trainer =
          (RbmTrainer) job.plugins().named(Trainer.class, settings.get(TrainingSettings.TRAINER));
      layers.add(trainer.train(task, job.engine(EpochLoop.class)));
      below = task;
    }
    return layers;
  }
}
