package io.leancd.core.internal.likelihood;

import io.leancd.core.Estimate;
import java.util.Locale;
import java.util.Optional;

/** The library's own {@link Estimate}. */
public record Figure(
    double value,
    double lower,
    double upper,
    String method,
    String description,
    Optional<String> warning)
    implements Estimate {

  public static Figure exact(double value, String description) {
    return new Figure(value, value, value, "exact", description, Optional.empty());
  }

  @Override
  public String toString() {
    return lower == upper
        ? String.format(Locale.ROOT, "%.4f (%s)", value, method)
        : String.format(Locale.ROOT, "%.4f (%s; 95%%: %.4f to %.4f)", value, method, lower, upper);
  }
}
