package io.leancd.core.internal.train;

import io.leancd.api.Model;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.statistics.Statistics;

/**
 * How a stage's rows and model stand to those of the run. Unless Gaussian units have their own σ,
 * they are the same.
 */
public interface Scales {
  Scales NONE = new Scales() {};

  /** Turns one of the run's rows into the stage's, in place. */
  default void inward(float[] cells) {}

  default Batch inward(Batch batch) {
    return batch;
  }

  default Model inward(Model model) {
    return model;
  }

  /** The units' means as the stage has them. */
  default double[] inward(double[] means) {
    return means;
  }

  /** The run's model from the stage's. */
  default Model outward(Model model) {
    return model;
  }

  /** What the run's log Z exceeds the stage's by. */
  default double logVolume() {
    return 0;
  }

  /**
   * Takes a step up the likelihood, at a share of the full rate, before the parameters take theirs.
   */
  default void learn(Statistics data, Parameters parameters, double share) {}

  /** The live numbers that belong to the model beside its parameters. */
  default float[] state() {
    return new float[0];
  }
}
