package io.leancd.core;

import io.leancd.core.internal.likelihood.Figure;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** The library's own {@link Estimate}. */
record Found(
    double value,
    double lower,
    double upper,
    String method,
    String description,
    Optional<String> warning)
    implements Estimate {
  static Found of(Figure figure) {
    return new Found(
        figure.value(),
        figure.lower(),
        figure.upper(),
        figure.method(),
        figure.description(),
        figure.warning());
  }

  static Figure figure(Estimate any) {
    return new Figure(
        any.value(), any.lower(), any.upper(), any.method(), any.description(), any.warning());
  }

  @Override
  public String toString() {
    return lower == upper
        ? String.format(Locale.ROOT, "%.4f (%s)", value, method)
        : String.format(Locale.ROOT, "%.4f (%s; 95%%: %.4f to %.4f)", value, method, lower, upper);
  }

  /** The library's own {@link Likelihood}. */
  record Mean(
      Estimate perRow, Estimate logZ, OptionalDouble rowsStandardError, boolean isLowerBound)
      implements Likelihood {}
}
