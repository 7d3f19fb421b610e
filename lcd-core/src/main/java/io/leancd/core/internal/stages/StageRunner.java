package io.leancd.core.internal.stages;

import io.leancd.api.Model;
import java.util.List;
import java.util.Optional;

/**
 * The engine's side of a {@link StagedTrainer}. A stage that the checkpoint has finished is not run
 * again.
 */
public interface StageRunner {
  /** The model from which the training starts, if not from random weights. */
  Optional<Model> start();

  /**
   * Trains one RBM after another, each on what those below make of the data, into a belief network.
   */
  Model trainInTurn(List<Stage> layers);

  /** Trains all layers of a deep Boltzmann machine together. */
  Model trainJointly(Stage stage, Model from, JointEffort effort);

  /**
   * The work in each update of joint training.
   *
   * @param chains the persistent chains; as many as a batch has rows unless set
   * @param sweeps the most sweeps of mean field for a row, which end once one moves it by less than
   *     {@code tolerance}
   */
  record JointEffort(int steps, Optional<Integer> chains, int sweeps, double tolerance) {}
}
