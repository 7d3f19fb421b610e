package io.leancd.api.spi;

import io.leancd.api.Settings;

/** Chooses the learning rate of each update. */
public interface StepSizePolicy extends Plugin {
  /** Begins the training of one layer. */
  Schedule start(Settings settings);

  /** The policy at work. For the same bits, it may depend only on what its updates tell it. */
  @FunctionalInterface
  interface Schedule {
    /** A finite rate of zero or more. */
    double rate(Update update);

    /** Whatever it remembers between updates, for a checkpoint. */
    default double[] state() {
      return new double[0];
    }

    /** Takes back what {@link #state} gave. */
    default void restore(double[] state) {}

    /**
     * The share of its rate that is left from the {@link Update#horizon} on, if it falls until
     * then. Below 1, the engine warns of a run that goes beyond.
     */
    default double finalShare() {
      return 1;
    }
  }

  /** An update whose direction is known. Only the engine implements this. */
  interface Update {
    /** The number of updates before this one. */
    long index();

    /** The updates that the run was first planned to have. A resumed run may go beyond. */
    long horizon();

    /**
     * A share that falls in a straight line from 1 to {@code last} at the horizon, and stays there.
     */
    default double fallingTo(double last) {
      double gone = index() >= horizon() ? 1 : (double) index() / horizon();
      return 1 - gone + gone * last;
    }

    int updatesPerEpoch();

    /** The setting {@code rate}. */
    double baseRate();

    /**
     * Estimates, by CD-1 on the next batch, the derivative of the mean log-likelihood with respect
     * to the rate, at the parameters that {@code rate} would lead to. The probes of one update
     * share their random draws, so that their differences are not noise. The batch that gave the
     * direction would always favour it, and is used only if there is no other.
     */
    Slope slope(double rate);

    /**
     * The Euclidean norm of this update's gradient, over all weights and biases, as the optimizer
     * is given it: centred and with any penalties.
     */
    default double gradientNorm() {
      throw new UnsupportedOperationException("Only the engine's own updates have a gradient.");
    }

    /**
     * The dot product of that gradient with the one of the update before. The engine keeps
     * gradients, and saves them in checkpoints, from the first update at which this, the norm or a
     * slope is asked for; in that update it is 0.
     */
    default double gradientDotLast() {
      throw new UnsupportedOperationException("Only the engine's own updates have a gradient.");
    }
  }

  /** The mean of the rows' slopes, and its standard error (infinite for a single row). */
  record Slope(double value, double standardError) {}
}
