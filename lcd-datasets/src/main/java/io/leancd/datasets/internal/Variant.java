package io.leancd.datasets.internal;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One alternative allele of a VCF's record. Its column's name is its parts, with colons between.
 *
 * @param end where a symbolic allele ends; empty for others
 */
public record Variant(
    String chromosome, String position, String reference, String alternative, String end) {
  private static final Pattern NAME =
      Pattern.compile("(\\S+?):(\\d+):([A-Za-z]+):(\\S+?)(?:(?<=>):(\\d+))?");
  private static final Pattern END = Pattern.compile("(?:^|;)END=(\\d+)");

  /** Deletions that begin together differ only in their ends. */
  public static Variant of(
      String chromosome, String position, String reference, String alternative, String info) {
    String end =
        alternative.endsWith(">")
            ? END.matcher(info).results().map(found -> found.group(1)).findFirst().orElse("")
            : "";
    return new Variant(chromosome, position, reference, alternative, end);
  }

  public static Optional<Variant> named(String name) {
    return Optional.of(NAME.matcher(name))
        .filter(Matcher::matches)
        .map(
            parts ->
                new Variant(
                    parts.group(1),
                    parts.group(2),
                    parts.group(3),
                    parts.group(4),
                    Objects.requireNonNullElse(parts.group(5), "")));
  }

  public String name() {
    return String.join(":", chromosome, position, reference, alternative)
        + (end.isEmpty() ? "" : ":" + end);
  }

  public String info() {
    return end.isEmpty() ? "." : "END=" + end;
  }
}
