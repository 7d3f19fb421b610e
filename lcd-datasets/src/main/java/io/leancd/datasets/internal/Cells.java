package io.leancd.datasets.internal;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How cells are spelled, in files that we read and in those that we write. */
public final class Cells {
  private static final Set<String> MISSING =
      Set.of("", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "<NA>", "NULL", "null");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?");

  /** Such as -1.234,50 or -5%, which a spreadsheet can only take as a number. */
  private static final Pattern AMOUNT = Pattern.compile("-\\p{Sc}?\\d[\\d.,]* ?[%\\p{Sc}]?");

  private static final Pattern FORMULA =
      Pattern.compile("'*\\s*[-=+@\uFF0D\uFF1D\uFF0B\uFF20].+", Pattern.DOTALL);

  private Cells() {}

  public static boolean isMissing(String text) {
    return MISSING.contains(text);
  }

  /** Whether text is a plain number, with either decimal mark. */
  public static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  /** Whether a header's cell is what pandas or R leaves above the names of the rows. */
  public static boolean namesAnIndex(String name, int column) {
    return (column == 0 && name.isEmpty()) || name.matches("Unnamed: 0(\\.\\d+)?");
  }

  /** Text with each accented letter in one spelling, whichever system typed it. */
  public static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  /** A plain number with all its digits, or null for other text. */
  public static @Nullable BigDecimal exactly(String text) {
    try {
      return isNumber(text) ? new BigDecimal(text.replace(',', '.')) : null;
    } catch (NumberFormatException exponentTooLarge) {
      return null;
    }
  }

  /** A word as it is, and a number in one spelling, so that 1 and 1.0 are the same. */
  public static String canonical(@Nullable String text, double number) {
    return text != null && (Double.isNaN(number) || Character.isLetter(text.charAt(0)))
        ? text
        : format(number);
  }

  /** The shortest spelling that reads back as this number, the same on every JDK. */
  public static String format(double value) {
    if (value == (int) value) {
      return Integer.toString((int) value);
    }
    if (value == Math.rint(value) && Math.abs(value) < 1e15) {
      return Long.toString((long) value);
    }
    return value == (float) value
        ? NumberOutput.toString((float) value, true)
        : NumberOutput.toString(value, true);
  }

  /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
  public static String guard(String text) {
    return FORMULA.matcher(text).matches() && !isNumber(text) && !AMOUNT.matcher(text).matches()
        ? "'" + text
        : text;
  }

  /** Undoes {@link #guard}. */
  public static String unguard(String text) {
    return text.startsWith("'") && FORMULA.matcher(text).matches() ? text.substring(1) : text;
  }
}
