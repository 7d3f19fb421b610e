package io.leancd.cli.internal;

import java.io.File;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values as people read them. */
public final class Text {
  private static final MathContext SHOWN = new MathContext(7);

  private Text() {}

  /** A fraction gets seven significant digits, a whole number all of them, and a list commas. */
  public static String of(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(Text::of).collect(Collectors.joining(", "));
    }
    if (value instanceof Double || value instanceof Float) {
      return number(((Number) value).doubleValue(), SHOWN);
    }
    return value == null ? "" : value.toString();
  }

  /** A number rounded to some significant digits. */
  public static String rounded(double value, int digits) {
    return number(value, new MathContext(digits));
  }

  private static String number(double value, MathContext digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    boolean huge = Math.abs(value) >= 1e15;
    BigDecimal shown =
        (!huge && value == Math.rint(value) ? exact : exact.round(digits)).stripTrailingZeros();
    return huge || Math.abs(value) < 1e-6 ? shown.toString() : shown.toPlainString();
  }

  /** A path as one word of a shell command that the user may paste. */
  public static String shellWord(Path path) {
    return shellWord(path.toString(), File.separatorChar == '\\');
  }

  static String shellWord(String word, boolean windows) {
    if (word.matches(windows ? "[\\w./:+\\\\-]+" : "[\\w./:+-]+")) {
      return word;
    }
    // Windows has no double quote in a name, and expands a percent sign even between two.
    return windows
        ? '"' + word.replace("%", "\"^%\"") + '"'
        : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Such as 0:07, 12:30 or 3:05:00. */
  static String clock(double seconds) {
    long whole = Math.round(seconds);
    return whole < 3600
        ? String.format(Locale.ROOT, "%d:%02d", whole / 60, whole % 60)
        : String.format(Locale.ROOT, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  }

  /** Lines whose cells line up, two spaces apart. */
  public static String columns(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        line.append(cell).append(" ".repeat(widths[column] - cell.length() + 2));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  /** Lines of at most so many characters, broken at spaces. */
  public static String wrapped(String text, int width) {
    return text.replaceAll("(.{1,%d})(?: |$)".formatted(width), "$1\n");
  }
}
