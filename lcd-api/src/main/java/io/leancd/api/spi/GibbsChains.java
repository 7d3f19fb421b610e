package io.leancd.api.spi;

/**
 * A set of Gibbs chains on a {@link TrainingLayer}, numbered from 0. The engine shares them between
 * threads, makes their draws and saves them in checkpoints. Only the engine implements this.
 *
 * <p>At temperature T they sample {@code exp(−E(v, h) / T)}. Steps and free energies read the same
 * rounded weights, so that a Metropolis rule on those energies is exact.
 */
public interface GibbsChains {
  int size();

  /** Takes Gibbs steps under the parameters as they are now. */
  void step(int steps, double temperature);

  /** Takes Gibbs steps at temperature 1. */
  default void step(int steps) {
    step(steps, 1);
  }

  /** Makes every chain begin again at visible noise. */
  void restart();

  /** Makes every chain begin again at the visible states that uniform hidden ones give. */
  void restartAtHiddenNoise();

  /**
   * Makes every chain begin again at the foot of the layer's {@link Ladder}, and anneals it to the
   * parameters as they are now.
   *
   * @return what each says of log Z, which is also its log-weight as a sample
   */
  double[] climb(int steps);

  /** Makes one chain begin again at a random row of this update's batch. */
  void restartAtRow(int chain);

  /**
   * Each chain's {@code −log Σ_h exp(−E(v, h) / temperature)} under the parameters as they are now.
   */
  double[] freeEnergies(double temperature);

  /** The same under a snapshot of this layer, at temperature 1. */
  double[] freeEnergies(Snapshot snapshot);

  /** Exchanges the visible states of a chain here and one of any set of this layer. */
  void swap(int chain, GibbsChains other, int otherChain);

  /** Gives a chain here the visible states of one of any set of this layer. */
  void copy(int chain, GibbsChains from, int fromChain);

  /** For each chain, a mean-field lower bound on the log of the part of Z that lies around it. */
  double[] logMasses();

  /** One chain's {@code E[h | v]}. */
  float[] hiddenMeans(int chain);

  /** A copy of one chain's visible states. */
  float[] visible(int chain);

  /** Makes the visible states, as they are now, this update's samples of the model. */
  void record();
}
