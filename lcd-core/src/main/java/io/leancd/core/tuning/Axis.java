package io.leancd.core.tuning;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A setting that a search varies, and its values in order. */
record Axis(String key, List<Object> values) {
  private static final int POINTS_IN_A_RANGE = 13;
  private static final MathContext DIGITS = new MathContext(3);

  /** A range that is this wide is spread evenly over its logarithm. */
  private static final double WIDE = 4;

  private static final Map<String, String> USUAL =
      Map.of(
          "hidden", "4,8,16,32,64,128,256,512,1024,2048",
          "rate", "0.0001,0.0002,0.0005,0.001,0.002,0.005,0.01,0.02,0.05,0.1,0.2,0.5,1",
          "weight-decay", "0,0.00003,0.0001,0.0003,0.001,0.003,0.01,0.03",
          "l1", "0,0.00003,0.0001,0.0003,0.001,0.003",
          "k", "1,2,5,10,20,50",
          "batch", "25,50,100,200,400,800");

  /**
   * Takes a list, or text: {@code a,b,c}; {@code a,b;c,d} for values that are lists; {@code
   * low..high}; or {@code auto}.
   */
  static Axis of(String key, Object given, Setting<?> setting) {
    String text = given.toString().strip();
    List<?> items;
    if (given instanceof List<?> list) {
      items = list;
    } else if (text.equals("auto")) {
      items =
          split(
              Optional.ofNullable(USUAL.get(key))
                  .orElseThrow(() -> refusal(key, "has no usual values")));
    } else {
      items = text.contains("..") ? range(key, text, setting) : split(text);
    }
    if (items.isEmpty()) {
      throw refusal(key, "has no values to try");
    }
    return new Axis(key, items.stream().map(item -> typed(setting, item)).distinct().toList());
  }

  private static List<String> split(String text) {
    return Splitter.on(text.contains(";") ? ';' : ',')
        .trimResults()
        .omitEmptyStrings()
        .splitToList(text);
  }

  private static Object typed(Setting<?> setting, Object item) {
    return Settings.defaults().with(setting.key(), item).get(setting);
  }

  private static List<String> range(String key, String text, Setting<?> setting) {
    List<Object> ends =
        Splitter.on("..").splitToStream(text).map(end -> typed(setting, end)).toList();
    double low = number(ends.get(0));
    double high = number(ends.get(1));
    if (ends.size() > 2 || !(low < high) || text.contains("...") || text.contains(",")) {
      throw refusal(key, "cannot range over '%s'".formatted(text));
    }
    List<String> points = new ArrayList<>();
    for (int point = 0; point < POINTS_IN_A_RANGE; point++) {
      double share = point / (POINTS_IN_A_RANGE - 1.0);
      double value =
          low > 0 && high >= WIDE * low
              ? low * StrictMath.pow(high / low, share)
              : low + (high - low) * share;
      boolean whole = !(first(ends.get(0)) instanceof Double);
      double rounded = whole ? Math.rint(value) : new BigDecimal(value).round(DIGITS).doubleValue();
      points.add(Double.toString(Doubles.constrainToRange(rounded, low, high)));
    }
    return points;
  }

  private static BadInputException refusal(String key, String problem) {
    return new BadInputException(
        "Setting '%s' %s; to vary it, give a list such as 1,2,5 or a rising range such as 0.01..1."
            .formatted(key, problem));
  }

  private static Object first(Object value) {
    return value instanceof List<?> list && !list.isEmpty() ? list.get(0) : value;
  }

  private static double number(Object value) {
    return first(value) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  Object valueIn(Settings settings) {
    return settings.asMap().getOrDefault(key, values.get(0));
  }

  /** That of the nearest value, for one that is not on the axis. */
  int place(Object value) {
    return values.contains(value)
        ? values.indexOf(value)
        : IntStream.range(0, values.size())
            .boxed()
            .min(Comparator.comparingDouble(at -> Math.abs(number(values.get(at)) - number(value))))
            .orElseThrow();
  }

  /** The value so many places from that of some settings, but not past an end. */
  Object moved(Settings from, int places) {
    return values.get(Ints.constrainToRange(place(valueIn(from)) + places, 0, values.size() - 1));
  }
}
