package io.leancd.core.internal.train;

import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Workers;
import java.util.List;
import java.util.stream.Stream;

/** A trainer of one RBM, which can also train each layer of a stack. */
public abstract class RbmTrainer implements Trainer {
  /** This trainer's way to the gradient. */
  protected abstract GradientEstimator estimator(LayerTask task, Machine machine);

  /** The settings that this trainer has beyond those of the update. */
  protected List<Setting<?>> ownSettings() {
    return List.of();
  }

  /** Refuses a layer that this trainer cannot train with these settings. */
  public void checkShape(Settings settings, Units visible, int hidden) {}

  @Override
  public final List<Setting<?>> settings() {
    return Stream.concat(GradientSettings.all().stream(), ownSettings().stream()).toList();
  }

  @Override
  public final Model train(TrainingJob job) {
    Settings settings = LayerSettings.of(job.settings(), 0);
    int hidden = settings.get(TrainingSettings.HIDDEN).get(0);
    LayerTask task =
        new LayerTask(
            new EngineContext(settings, job.plugins()),
            job.engine(Workers.class),
            job.engine(Feed.class),
            job.visible(),
            hidden,
            0,
            1,
            1);
    return Model.of(train(task, job.engine(EpochLoop.class)));
  }

  /** Trains one layer as a stage of a run. */
  public final Rbm train(LayerTask task, EpochLoop loop) {
    RbmLearner learner = new RbmLearner(task, this);
    loop.run(LayerSettings.prefix(task.layer()), learner, task);
    return learner.layers().get(0).toRbm();
  }
}
