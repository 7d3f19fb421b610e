package io.leancd.dbn.internal;

import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.stack.StackTrainer;
import io.leancd.core.internal.train.EpochLoop;
import io.leancd.core.internal.train.Feed;
import io.leancd.core.internal.train.GradientSettings;
import io.leancd.core.internal.train.LayerSettings;
import io.leancd.core.internal.train.LayerTask;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A deep Boltzmann machine, trained as by Salakhutdinov and Hinton (2009). */
public final class DbmTrainer extends StackTrainer {
  static final Setting<Integer> SWEEPS =
      Setting.integer("dbm.sweeps", "Most mean-field sweeps for a row in joint training", 0, 10_000)
          .orElse(10);
  static final Setting<Double> TOLERANCE =
      Setting.nonNegative(
              "dbm.tolerance",
              "A row's sweeps end once one moves its probabilities by less than this distance")
          .orElse(0.1);

  /** Declared so that it is listed; it is read as the joint stage's {@code epochs}. */
  private static final Setting<Integer> JOINT_EPOCHS =
      Setting.integer(
          "joint.epochs",
          "Epochs of joint training, 0 for none; joint.KEY likewise overrides any KEY for it",
          0,
          Integer.MAX_VALUE);

  @Override
  public String name() {
    return "dbm";
  }

  @Override
  public String summary() {
    return "Deep Boltzmann machine: pretrained layer by layer, then trained jointly.";
  }

  @Override
  public List<Setting<?>> settings() {
    return Stream.concat(super.settings().stream(), Stream.of(JOINT_EPOCHS, SWEEPS, TOLERANCE))
        .toList();
  }

  @Override
  public boolean trainsJointly() {
    return true;
  }

  /** Joint training refines, so its steps are small; and it has no slopes for a line search. */
  @Override
  public Settings jointDefaults(Settings inForce, Units visible) {
    return Settings.defaults()
        .with(TrainingSettings.RATE, GradientSettings.defaultRate(inForce, visible) / 4)
        .with(TrainingSettings.STEP_SIZE, "linear");
  }

  @Override
  public Model train(TrainingJob job) {
    if (job.settings().get(TrainingSettings.HIDDEN).size() == 1) {
      return Model.of(Model.Kind.DBM, pretrain(job, 1));
    }
    DeepMachine deep = joined(pretrain(job, 2));
    Settings settings = LayerSettings.of(job.settings(), LayerSettings.JOINT);
    // Without epochs the stage does not begin, so a resumed run may still set it up.
    if (settings.get(TrainingSettings.EPOCHS) > 0) {
      LayerTask task =
          new LayerTask(
              new EngineContext(settings, job.plugins()),
              job.engine(Workers.class),
              job.engine(Feed.class),
              job.visible(),
              deep.layer(0).hiddenSize(),
              deep.depth(),
              1,
              1);
      job.engine(EpochLoop.class).run(LayerSettings.JOINT, new JointLearner(task, deep), task);
    }
    return deep.toModel();
  }

  /**
   * Gives each shared layer the mean of the fields that it had in the two RBMs that meet there. The
   * outer RBMs had doubled their input to it, so only the middle ones' weights are halved.
   */
  private static DeepMachine joined(List<Rbm> pretrained) {
    List<Parameters> layers = pretrained.stream().map(Parameters::of).toList();
    for (int upper = 1; upper < layers.size(); upper++) {
      halve(layers.get(upper - 1).hiddenBias());
      halve(layers.get(upper).visibleBias());
      if (upper < layers.size() - 1) {
        Arrays.stream(layers.get(upper).weights()).forEach(DbmTrainer::halve);
      }
    }
    DeepMachine machine = new DeepMachine(layers);
    machine.gatherBiases();
    return machine;
  }

  private static void halve(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] /= 2;
    }
  }
}
