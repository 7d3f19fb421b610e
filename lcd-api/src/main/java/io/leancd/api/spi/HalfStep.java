package io.leancd.api.spi;

/**
 * Takes a block of chains from one layer's states to the other layer.
 *
 * <p>A unit's input is its weighted sum alone: the engine folds biases, temperature and any other
 * layer's input into the thresholds. An implementation may remember earlier calls for as long as
 * {@link RoundedWeights#version} stays the same, but any states may follow any others, and their
 * number may change. It must not change the states, and should not allocate.
 */
public interface HalfStep {
  /** For each chain, sets in {@code on} just the units whose input exceeds their threshold. */
  void decide(States states, Thresholds thresholds, long[][] on);

  /** Writes each chain's exact inputs into a matrix from {@link Projection#newInputs}. */
  void inputs(States states, float[][] inputs);
}
