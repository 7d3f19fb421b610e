package io.leancd.core.testing;

import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingJob;
import io.leancd.api.spi.TrainingLayer;
import io.leancd.core.Training;
import java.util.List;
import java.util.function.Function;

/** Trainers for tests, written as a stranger would. */
public final class Trainers {
  private Trainers() {}

  /** A trainer named "probe". */
  public static GradientTrainer of(Function<TrainingLayer, GradientEstimator> start) {
    return new GradientTrainer() {
      @Override
      public String name() {
        return "probe";
      }

      @Override
      public String summary() {
        return "For a test.";
      }

      @Override
      public GradientEstimator start(TrainingLayer layer) {
        return start.apply(layer);
      }
    };
  }

  /** A trainer named "probe" that runs its own loop, as all did in release 0.1. */
  public static Trainer withOwnLoop(Function<TrainingJob, Model> train) {
    return new Trainer() {
      @Override
      public String name() {
        return "probe";
      }

      @Override
      public String summary() {
        return "For a test.";
      }

      @Override
      public Model train(TrainingJob job) {
        return train.apply(job);
      }
    };
  }

  public static Training using(Trainer trainer, Training training) {
    return training.plugins(Plugins.installed().with(trainer)).trainer(trainer.name());
  }

  /** A monitor that collects warnings. */
  public static Monitor warningsInto(List<String> warnings) {
    return new Monitor() {
      @Override
      public void warning(String message) {
        warnings.add(message);
      }
    };
  }
}
