package io.leancd.datasets.internal.format;

import com.fasterxml.jackson.core.io.NumberInput;
import io.leancd.datasets.internal.Cells;
import java.util.Locale;
import java.util.regex.Pattern;

/** How a text file spells numbers. Anything else parses as NaN. */
public enum NumberSyntax {
  POINT,
  COMMA,
  /** The mark is not known, so that 1.234 and 1,234 are not numbers, but 0.5 and 0,5 are. */
  EITHER;

  private static final int MOST_EXACT_DIGITS = 15;
  private static final String GROUPED =
      "[-+]?[1-9]\\d{0,2}([%s '\u2019\u00A0\u202F]\\d{3}){1,6}(%s\\d+)?";
  private static final Pattern GROUPED_POINT = Pattern.compile(GROUPED.formatted(",", "\\."));
  private static final Pattern GROUPED_COMMA = Pattern.compile(GROUPED.formatted(".", ","));

  public double parse(String text) {
    return parse(text.toCharArray(), 0, text.length());
  }

  double parse(char[] text, int from, int to) {
    if (from == to) {
      return Double.NaN;
    }
    long whole = 0;
    int at = from;
    while (at < to && text[at] >= '0' && text[at] <= '9') {
      whole = 10 * whole + (text[at++] - '0');
    }
    if (at == to && to - from <= MOST_EXACT_DIGITS) {
      return (double) whole;
    }
    if (this == POINT && isPlain(text, at, to)) {
      try {
        return NumberInput.parseDouble(text, from, to - from, true);
      } catch (NumberFormatException notANumber) {
        return Double.NaN;
      }
    }
    return parseSlowly(new String(text, from, to - from).replace('\u2212', '-'));
  }

  private static boolean isPlain(char[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      char c = text[at];
      if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E') {
        return false;
      }
    }
    return true;
  }

  private double parseSlowly(String text) {
    if (Character.isLetter(text.charAt(0))) {
      return parseWord(text);
    }
    if (this == EITHER) {
      double point = POINT.parseSlowly(text);
      double comma = COMMA.parseSlowly(text);
      return Double.isNaN(point)
          ? comma
          : Double.isNaN(comma) || comma == point ? point : Double.NaN;
    }
    char otherMark = this == POINT ? ',' : '.';
    if (text.indexOf(otherMark) < 0 && Cells.isNumber(text)) {
      return NumberInput.parseDouble(text.replace(',', '.'), true);
    }
    if ((this == POINT ? GROUPED_POINT : GROUPED_COMMA).matcher(text).matches()) {
      return parseSlowly(text.replaceAll(this == POINT ? "[^-\\d.]" : "[^-\\d,]", ""));
    }
    return parseWord(text);
  }

  private static double parseWord(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> 1;
      case "false", "no" -> 0;
      case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> Double.NaN;
    };
  }

  /** Whether text is a number under some syntax. */
  static boolean isNumber(String text) {
    return !Double.isNaN(POINT.parse(text)) || !Double.isNaN(COMMA.parse(text));
  }

  /** Whether text is a word for 0 or 1. */
  static boolean isTruth(String text) {
    return Double.isFinite(parseWord(text));
  }

  /** Whether text is neither a number nor a missing cell. */
  static boolean isWord(String text) {
    return !Cells.isMissing(text) && !isNumber(text);
  }
}
