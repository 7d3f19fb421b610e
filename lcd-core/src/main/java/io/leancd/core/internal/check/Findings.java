package io.leancd.core.internal.check;

import io.leancd.api.DataSet;
import io.leancd.api.Plot;
import io.leancd.api.Warning;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a check has found so far. */
public final class Findings {
  static final String LIKELIHOOD = "likelihood";
  static final String PREDICTION = "prediction";
  static final String CHAINS = "chains";
  static final String SAMPLES = "samples";
  static final String COPYING = "overfitting";
  static final String FEATURES = "features";

  /** The standard errors that a difference must exceed, besides being large enough to matter. */
  static final double NOISE = 3;

  private final Map<String, String> sentences = new LinkedHashMap<>();
  private final Map<String, Object> figures = new LinkedHashMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<Plot> plots = new ArrayList<>();
  private Optional<DataSet> samples = Optional.empty();

  /** Numbers among the values are rounded. */
  void say(String topic, String format, Object... values) {
    sentences.merge(topic, words(format, values), (earlier, later) -> earlier + " " + later);
  }

  void warn(String code, String format, Object... values) {
    warn(new Warning(code, words(format, values)));
  }

  void warn(Warning warning) {
    warnings.add(warning);
  }

  /** One that is not finite is left out. */
  void figure(String name, Object value) {
    if (!(value instanceof Double real) || Double.isFinite(real)) {
      figures.put(name, value);
    }
  }

  void plot(Plot plot) {
    plots.add(plot);
  }

  void drew(DataSet drawn) {
    samples = Optional.of(drawn);
  }

  public Map<String, String> sentences() {
    return Collections.unmodifiableMap(sentences);
  }

  public Map<String, Object> figures() {
    return Collections.unmodifiableMap(figures);
  }

  public List<Warning> warnings() {
    return List.copyOf(warnings);
  }

  public List<Plot> plots() {
    return List.copyOf(plots);
  }

  public Optional<DataSet> samples() {
    return samples;
  }

  private static String words(String format, Object... values) {
    return format.formatted(
        Arrays.stream(values)
            .map(
                value ->
                    value instanceof Double real
                        ? rounded(real, Math.abs(real) < 1 ? 2 : 4)
                        : value)
            .toArray());
  }

  static String rounded(double value, int digits) {
    return Double.isFinite(value)
        ? new BigDecimal(value).round(new MathContext(digits)).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }

  static String percent(double share) {
    return Math.round(100 * share) + "%";
  }
}
