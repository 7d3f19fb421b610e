package io.leancd.core.internal.model;

import io.leancd.core.internal.gibbs.Chains;

/**
 * A block of Gibbs chains through all layers of a model, for one thread at a time. Sampling and
 * imputation drive an RBM and a stack alike through this.
 *
 * <p>The caller writes the first visible states into {@link #bottom}, and may fill its {@link
 * Chains#clamp clamp}. It takes a sample by {@link #descend} and then drawing the bottom's visible
 * layer, or its mean, from the bottom's hidden states.
 */
public interface ModelChains {

  /** The visible layer and the first hidden one. */
  Chains bottom();

  /** Makes this block the {@code count} new chains numbered from {@code first}. */
  void place(int first, int count);

  /** Draws every hidden layer, given the visible states. */
  void begin(long key);

  /** One Gibbs step, which ends with the hidden layers. Half steps add their number to the key. */
  void step(long key);

  /** Brings the bottom's hidden states up to date, if {@link #step} leaves them behind. */
  default void descend(long key) {}
}
