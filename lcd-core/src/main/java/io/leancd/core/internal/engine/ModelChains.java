package io.leancd.core.internal.engine;

import java.util.List;

/**
 * A block of Gibbs chains through all layers of a model, for one thread at a time. Sampling and
 * imputation drive an RBM and a stack alike through this.
 *
 * <p>The caller writes the first visible states into {@link #bottom}, and may fill its {@link
 * Chains#clamp clamp}. It takes a sample by {@link #descend} and then drawing the bottom's visible
 * layer, or its mean, from the bottom's hidden states.
 */
public interface ModelChains {
  /** A model whose chains can be run. */
  interface Source {
    /** A new block that samples {@code exp(−E / temperature)}. Call it before the threads start. */
    ModelChains chains(int capacity, float temperature);

    /** The machines that the chains run on, whose samplers are reviewed every few steps. */
    List<Machine> machines();
  }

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
