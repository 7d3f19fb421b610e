package io.leancd.dbn.internal;

import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.core.internal.stages.Stage;
import io.leancd.core.internal.stages.StageRunner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A deep Boltzmann machine, trained as by Salakhutdinov and Hinton (2009). */
public final class DbmTrainer extends StackTrainer {
  private static final Setting<Integer> SWEEPS =
      Setting.integer("dbm.sweeps", "Most mean-field sweeps for a row in joint training", 0, 10_000)
          .orElse(10);
  private static final Setting<Double> TOLERANCE =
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
  public List<Stage> stages(Settings given, Optional<Model> start) {
    requireOwnKind(start);
    int depth = given.get(TrainingSettings.HIDDEN).size();
    if (depth == 1) {
      return layers(given, 1);
    }
    // A model that is given needs no pretraining, so what is set for the run is meant for this
    // stage.
    Stage joint =
        Stage.joint(
            depth,
            rate ->
                jointDefaults(rate)
                    .filter(key -> start.isEmpty() || !given.asMap().containsKey(key)));
    return Stream.concat(layers(given, 2).stream(), Stream.of(joint)).toList();
  }

  /** Joint training refines, so its steps are small; and it has no slopes for a line search. */
  private static Settings jointDefaults(double usualRate) {
    return Settings.defaults()
        .with(TrainingSettings.RATE, usualRate / 4)
        .with(TrainingSettings.STEP_SIZE, "linear");
  }

  @Override
  public Model train(StageRunner runner, Settings settings, Optional<Model> start) {
    List<Stage> stages = stages(settings, start);
    Stage last = stages.get(stages.size() - 1);
    if (!last.isJoint()) {
      return runner.trainInTurn(stages);
    }
    Model pretrained =
        start.orElseGet(
            () -> joined(runner.trainInTurn(stages.subList(0, stages.size() - 1)).layers()));
    Settings own = last.settings(settings);
    // Without epochs the stage does not begin, so a resumed run may still set it up.
    return own.get(TrainingSettings.EPOCHS) == 0
        ? pretrained
        : runner.trainJointly(
            last,
            pretrained,
            new StageRunner.JointEffort(
                own.get(TrainingSettings.K),
                own.find(TrainingSettings.CHAINS),
                own.get(SWEEPS),
                own.get(TOLERANCE)));
  }

  /**
   * Gives each shared layer the mean of the fields that it had in the two RBMs that meet there. The
   * outer RBMs had doubled their input to it, so only the middle ones' weights are halved.
   */
  private static Model joined(List<Rbm> pretrained) {
    List<Rbm> layers = new ArrayList<>();
    float[] below = pretrained.get(0).visibleBias();
    for (int layer = 0; layer < pretrained.size(); layer++) {
      Rbm own = pretrained.get(layer);
      float[][] weights = own.weights();
      float[] above = own.hiddenBias();
      if (layer + 1 < pretrained.size()) {
        float[] fromAbove = pretrained.get(layer + 1).visibleBias();
        for (int unit = 0; unit < above.length; unit++) {
          above[unit] = fromAbove[unit] / 2 + above[unit] / 2;
        }
        if (layer > 0) {
          Arrays.stream(weights).forEach(DbmTrainer::halve);
        }
      }
      layers.add(new Rbm(own.visible(), weights, below, above));
      below = above;
    }
    return Model.of(Model.Kind.DBM, layers);
  }

  private static void halve(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] /= 2;
    }
  }
}
