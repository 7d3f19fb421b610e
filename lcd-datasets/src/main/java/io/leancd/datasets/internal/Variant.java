package io.leancd.datasets.internal;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One alternative allele of a VCF's record. Its column's name is all four parts, with colons
 * between.
 */
public record Variant(String chromosome, String position, String reference, String alternative) {
  private static final Pattern NAME = Pattern.compile("(\\S+?):(\\d+):([A-Za-z]+):(\\S+)");

  public static Optional<Variant> named(String name) {
    return Optional.of(NAME.matcher(name))
        .filter(Matcher::matches)
        .map(parts -> new Variant(parts.group(1), parts.group(2), parts.group(3), parts.group(4)));
  }

  public String name() {
    return String.join(":", chromosome, position, reference, alternative);
  }
}
