package io.leancd.dbn.internal;

import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.core.internal.stages.Stage;
import io.leancd.core.internal.stages.StageRunner;
import java.util.List;
import java.util.Optional;

/** A deep belief network is its pretrained RBMs as they are. */
public final class DbnTrainer extends StackTrainer {
  @Override
  public String name() {
    return "dbn";
  }

  @Override
  public String summary() {
    return "Deep belief network: one RBM on top of another, trained in turn.";
  }

  @Override
  public List<Stage> stages(Settings given, Optional<Model> start) {
    requireOwnKind(start);
    return layers(given, 1);
  }

  @Override
  public Model train(StageRunner runner, Settings settings, Optional<Model> start) {
    return runner.trainInTurn(layers(settings, 1));
  }
}
