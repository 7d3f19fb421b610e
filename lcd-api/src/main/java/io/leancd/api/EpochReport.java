package io.leancd.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The figures of one epoch, under the names of {@link Metrics}, as a run's metrics file has them.
 * Immutable.
 */
public final class EpochReport {
  private final Map<String, Object> values;

  /** Keeps the order of the values, which are numbers or strings and include epoch and seconds. */
  public EpochReport(Map<String, ?> values) {
    this.values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    if (number(Metrics.EPOCH).isEmpty() || number(Metrics.SECONDS).isEmpty()) {
      throw new BadInputException("An epoch's report needs the numbers 'epoch' and 'seconds'.");
    }
  }

  /** Counts from 1, anew for each layer of a stack. */
  public int epoch() {
    return (int) number(Metrics.EPOCH).orElseThrow();
  }

  /** The time spent on training, without monitoring and checkpoints. */
  public double seconds() {
    return number(Metrics.SECONDS).orElseThrow();
  }

  public OptionalDouble number(String name) {
    return values.get(name) instanceof Number value
        ? OptionalDouble.of(value.doubleValue())
        : OptionalDouble.empty();
  }

  public Map<String, Object> values() {
    return values;
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
