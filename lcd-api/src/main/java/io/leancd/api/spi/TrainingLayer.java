package io.leancd.api.spi;

/**
 * An RBM in training, as its {@link GradientEstimator} sees it. Only the engine implements this.
 *
 * <p>Chains and snapshots are made in {@link GradientTrainer#start}, and used in {@link
 * GradientEstimator#estimate}.
 *
 * <p>Gaussian units that learn their variances are seen in units of those: σ is 1, and the engine
 * converts rows, models and log Z.
 */
public interface TrainingLayer extends LayerPlan {
  /** The rows of a full batch. */
  int batchSize();

  /**
   * Chains that live on between updates. They begin at noise or, if the training starts from a
   * model, at rows of the first batch.
   *
   * @param count from 1 to 65,535
   * @param steps about how many Gibbs steps they take in an update; it decides only the threads
   */
  GibbsChains chains(int count, int steps);

  /**
   * Chains that begin anew in each update, one at each row of its batch. A layer has one such set.
   */
  GibbsChains batchChains(int steps);

  /** Room for a copy of the parameters, which holds the initial ones at first. */
  Snapshot snapshot();

  /** A new draw between 0 and 1, which the seed, the update and the number of this call decide. */
  double uniform();

  /** Makes the model's statistics the exact ones, by a sum over {@link #enumerableUnits} units. */
  void recordExactly();

  /** The layer's one ladder. Ask for it in {@link GradientTrainer#start}. */
  Ladder ladder();

  /**
   * In place of this update's move, goes back to a snapshot and clears the optimizer's momentum.
   */
  void revert(Snapshot snapshot);
}
