package io.leancd.core.internal.likelihood;

import java.util.Optional;

/** A value in nats with its 95% interval, and how it was made. */
public record Figure(
    double value,
    double lower,
    double upper,
    String method,
    String description,
    Optional<String> warning) {

  public static Figure exact(double value, String description) {
    return new Figure(value, value, value, "exact", description, Optional.empty());
  }
}
