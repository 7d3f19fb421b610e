package io.leancd.dbn.internal;

import io.leancd.api.Model;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.stack.StackTrainer;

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
  public Model train(TrainingJob job) {
    return Model.of(Model.Kind.DBN, pretrain(job, 1));
  }
}
