package io.leancd.api.spi;

import io.leancd.api.Settings;

/**
 * A way to bound every unit's input more cheaply than by summing it. A unit whose threshold lies
 * outside its bounds is decided without its sum.
 */
public interface BoundProvider extends Plugin {
  /**
   * Begins work on the weights of one direction. They may be read only in {@link Bounds#prepare}.
   */
  Bounds start(RoundedWeights weights, Settings settings);

  /** Whether its bounds may be given real states, and not only binary ones. */
  default boolean boundsRealStates() {
    return false;
  }

  /** The bounds of one direction, which all blocks of chains share. */
  interface Bounds {
    /** Reads the weights. It is called after they change, while no other call runs. */
    void prepare();

    /**
     * Writes, for each output, floats between which its input lies, ends included. Several threads
     * call this at once, so it may write nothing else, and it should not allocate.
     *
     * <p>For binary states, bound the sum in quanta and apply {@link RoundedWeights#input}. For
     * real ones, allow for the rounding of {@link Projection#product}. Infinite bounds are allowed;
     * NaN is not.
     */
    void bound(States states, int chain, float[] lower, float[] upper);
  }
}
