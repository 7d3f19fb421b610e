package io.leancd.api;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;

/**
 * One configuration key: its type, its range, its default and a line of help.
 *
 * @param <T> a string, a number, a boolean, or a list of one of those
 */
public final class Setting<T> {
  private final String key;
  private final String help;
  private final String expected;
  private final Function<Object, Optional<T>> parser;
  private final Optional<T> defaultValue;
  private final boolean affectsModel;

  private Setting(
      String key,
      String help,
      String expected,
      Function<Object, Optional<T>> parser,
      Optional<T> defaultValue,
      boolean affectsModel) {
    this.key = key;
    this.help = help;
    this.expected = expected;
    this.parser = parser;
    this.defaultValue = defaultValue;
    this.affectsModel = affectsModel;
  }

  private static <T> Setting<T> scalar(
      String key, String help, String expected, Function<String, Optional<T>> parser) {
    return new Setting<>(
        key,
        help,
        expected,
        raw -> raw instanceof Collection ? Optional.empty() : parser.apply(raw.toString()),
        Optional.empty(),
        true);
  }

  /** Any text. */
  public static Setting<String> text(String key, String help) {
    return scalar(key, help, "text", Optional::of);
  }

  /** One of some lower-case words. */
  public static Setting<String> choice(String key, String help, String... choices) {
    List<String> allowed = List.of(choices);
    return scalar(
        key,
        help,
        "one of " + String.join(", ", allowed),
        text -> Optional.of(normalised(text)).filter(allowed::contains));
  }

  /** True or false. */
  public static Setting<Boolean> flag(String key, String help) {
    return scalar(
        key,
        help,
        "true or false",
        text ->
            switch (normalised(text)) {
              case "true", "yes", "on" -> Optional.of(true);
              case "false", "no", "off" -> Optional.of(false);
              default -> Optional.empty();
            });
  }

  /** A whole number from {@code min} to {@code max}. */
  public static Setting<Integer> integer(String key, String help, int min, int max) {
    String range = max == Integer.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
    return scalar(
        key,
        help,
        "a whole number " + range,
        text -> decimal(key, text, max, BigDecimal::intValueExact).filter(n -> n >= min));
  }

  /** Any 64-bit whole number. */
  public static Setting<Long> seed(String key, String help) {
    return scalar(
        key,
        help,
        "a whole number",
        text -> decimal(key, text, Long.MAX_VALUE, BigDecimal::longValueExact));
  }

  /** A finite number that is {@code allowed}; {@code range} says so in words, such as "above 0". */
  public static Setting<Double> real(
      String key, String help, String range, DoublePredicate allowed) {
    return scalar(
        key,
        help,
        "a number " + range,
        text ->
            decimal(key, text, Double.MAX_VALUE, BigDecimal::doubleValue)
                .filter(x -> Double.isFinite(x) && allowed.test(x)));
  }

  /** A finite number above zero. */
  public static Setting<Double> positive(String key, String help) {
    return real(key, help, "above 0", x -> x > 0);
  }

  /** A finite number of zero or more. */
  public static Setting<Double> nonNegative(String key, String help) {
    return real(key, help, "of at least 0", x -> x >= 0);
  }

  /** This setting as a list, given as a collection or as text with commas. */
  public Setting<List<T>> list() {
    return new Setting<>(
        key,
        help,
        expected + ", or several with commas between",
        this::parseList,
        Optional.empty(),
        affectsModel);
  }

  private Optional<List<T>> parseList(Object raw) {
    Collection<?> items =
        raw instanceof Collection<?> given
            ? given
            : List.of(raw.toString().strip().split("\\s*,\\s*", -1));
    List<T> values = items.stream().flatMap(item -> parser.apply(item).stream()).toList();
    return values.size() == items.size() ? Optional.of(values) : Optional.empty();
  }

  /** This setting with a default. */
  public Setting<T> orElse(T value) {
    return new Setting<>(key, help, expected, parser, Optional.of(value), affectsModel);
  }

  /**
   * This setting, declared to leave the model's bits alone, so that a resumed run may change it.
   */
  public Setting<T> neutral() {
    return new Setting<>(key, help, expected, parser, defaultValue, false);
  }

  public String key() {
    return key;
  }

  public String help() {
    return help;
  }

  /** The values allowed, in words. */
  public String expected() {
    return expected;
  }

  public Optional<T> defaultValue() {
    return defaultValue;
  }

  /** False for a {@link #neutral} setting. */
  public boolean affectsModel() {
    return affectsModel;
  }

  T parse(Object raw) {
    return parser
        .apply(raw)
        .orElseThrow(
            () ->
                new BadInputException(
                    "Setting '%s' is '%s'; give %s.".formatted(key, raw, expected)));
  }

  private static String normalised(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  /** The words for a range leave out the limit of its type, so a number past that is told. */
  private static <N> Optional<N> decimal(
      String key, String text, Number most, Function<BigDecimal, N> narrow) {
    try {
      BigDecimal number = new BigDecimal(text.strip());
      if (number.compareTo(new BigDecimal(most.toString())) > 0) {
        throw new BadInputException(
            "Setting '%s' is '%s'; give at most %s.".formatted(key, text, most));
      }
      return Optional.of(narrow.apply(number));
    } catch (NumberFormatException | ArithmeticException notSuchANumber) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return key;
  }
}
