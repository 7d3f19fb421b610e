package io.leancd.datasets.internal;

import io.leancd.api.BadInputException;

/** The names of a text table's separators. */
public final class Separators {
  private Separators() {}

  public static char parse(String name) {
    return switch (name) {
      case "tab", "\\t" -> '\t';
      case "space" -> ' ';
      case "comma" -> ',';
      case "semicolon" -> ';';
      default -> {
        if (name.length() != 1 || "\"\r\n#".contains(name)) {
          throw new BadInputException(
              "The separator is %s; give tab, space, or one character such as ';'."
                  .formatted(Words.quote(name)));
        }
        yield name.charAt(0);
      }
    };
  }

  public static String name(char separator) {
    return separator == '\t' ? "tab" : separator == ' ' ? "space" : String.valueOf(separator);
  }
}
