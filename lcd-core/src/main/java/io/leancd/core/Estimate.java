package io.leancd.core;

import java.util.Optional;

/** A figure in nats, with how it was made and how uncertain it is. Immutable. */
public interface Estimate {
  double value();

  /** The lower end of a 95% confidence interval; the value itself if that is exact. */
  double lower();

  /** The upper end of that interval. */
  double upper();

  /**
   * One of {@code exact}, {@code ais} and {@code raise}; or {@code monte-carlo} for a deep belief
   * network's bound, which is drawn even where its log Z is exact.
   */
  String method();

  /** How the figure was made, in a sentence. */
  String description();

  /** A reason to distrust the figure and its interval, with the remedy. */
  Optional<String> warning();
}
