package io.leancd.core.internal.likelihood;

import java.util.Locale;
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

  /**
   * This estimate of log Z, with a warning if it lies below what a probe has shown log Z to exceed.
   */
  Figure heldAgainst(double floor) {
    if (!isBelow(floor)) {
      return this;
    }
    return new Figure(
        value,
        lower,
        upper,
        method,
        description,
        Optional.of(
            String.format(
                Locale.ROOT,
                "Log Z is at least %.2f: a probe found a mode that the annealing missed. So the"
                    + " likelihood is at least %.1f nats lower than stated; train again with"
                    + " `trainer=ptt`.",
                floor,
                floor - value)));
  }

  /** Whether even the interval's upper end is, by more than rounding can explain. */
  public boolean isBelow(double floor) {
    return upper < floor - 0.5;
  }
}
