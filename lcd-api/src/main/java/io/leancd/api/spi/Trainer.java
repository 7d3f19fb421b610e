package io.leancd.api.spi;

import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.api.Units;

/**
 * Turns data and settings into a model. A method that follows the likelihood's gradient is far less
 * work as a {@link GradientTrainer}.
 */
public interface Trainer extends Plugin {
  /**
   * The same data, settings and seed must give the same bits. Beyond its own {@link #settings}, it
   * is taken to read only the model's shape, {@code k}, {@code chains}, {@code epochs}, {@code
   * batch}, {@code rate}, {@code seed} and {@code threads}; the user is warned of any other setting
   * that was given, unless the trainer handed it to the job.
   */
  Model train(TrainingJob job);

  /**
   * The defaults that it wants in place of the usual ones, for a run that was given these settings.
   */
  default Settings defaults(Settings given) {
    return Settings.defaults();
  }

  /**
   * The same for a run whose epochs have so many rows, which meet these units. This is the one that
   * the engine asks.
   */
  default Settings defaults(Settings given, int rows, Units visible) {
    return defaults(given);
  }
}
