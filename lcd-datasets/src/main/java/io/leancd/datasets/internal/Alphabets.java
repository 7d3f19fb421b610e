package io.leancd.datasets.internal;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads the setting {@code data.alphabet}. */
public final class Alphabets {
  /** A column with more states is ids or measurements. */
  public static final int MOST_STATES = 1000;

  private static final Map<String, String> STANDARD =
      Map.of("protein", "ACDEFGHIKLMNPQRSTVWY-", "rna", "ACGU-", "dna", "ACGT-");

  private Alphabets() {}

  /** One of protein, rna and dna, if the setting names it. */
  public static Optional<String> standard(String name) {
    return Optional.of(name.strip().toLowerCase(Locale.ROOT)).filter(STANDARD::containsKey);
  }

  /** The states in order. Those of sequences are capitals. */
  public static List<String> states(String name, boolean sequences) {
    String spelled =
        standard(name)
            .map(STANDARD::get)
            .orElse(sequences ? name.toUpperCase(Locale.ROOT) : Cells.composed(name))
            .strip();
    return spelled.contains(",")
        ? Splitter.on(',').trimResults().splitToList(spelled)
        : spelled.codePoints().mapToObj(Character::toString).toList();
  }

  /** The states side by side if each is one character, else nothing. */
  public static String letters(List<String> states) {
    return states.stream().allMatch(state -> state.length() == 1) ? String.join("", states) : "";
  }
}
