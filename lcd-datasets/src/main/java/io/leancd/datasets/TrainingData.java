package io.leancd.datasets;

import io.leancd.api.Settings;
import java.util.Optional;

/** What {@link DataLoader#forTraining} gives. Immutable. */
public final class TrainingData {
  private final Data training;
  private final Optional<Data> validation;
  private final Settings settings;

  TrainingData(Data training, Optional<Data> validation, Settings settings) {
    this.training = training;
    this.validation = validation;
    this.settings = settings;
  }

  public Data training() {
    return training;
  }

  public Optional<Data> validation() {
    return validation;
  }

  /** The {@code data.*} settings in force, which load the same rows again from any folder. */
  public Settings settings() {
    return settings;
  }

  /** What the model should store: see {@link Preprocessing#toMetadata}. */
  public Preprocessing preprocessing() {
    return training.preprocessing();
  }
}
