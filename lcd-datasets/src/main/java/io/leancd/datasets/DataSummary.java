package io.leancd.datasets;

import java.util.Collections;
import java.util.Map;

/** What a file holds, before any preprocessing. Immutable. */
public final class DataSummary {
  private final Map<String, Object> facts;

  DataSummary(Map<String, Object> facts) {
    this.facts = Collections.unmodifiableMap(facts);
  }

  /**
   * Facts by name, in reading order: file, format, variables; and, unless a variable has yet to be
   * chosen, rows, columns, used, text_columns, image, min, max, sum, density and missing. Those
   * that do not apply are absent.
   */
  public Map<String, Object> asMap() {
    return facts;
  }

  @Override
  public String toString() {
    return facts.toString();
  }
}
