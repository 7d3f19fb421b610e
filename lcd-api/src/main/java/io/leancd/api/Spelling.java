package io.leancd.api;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the key that a mistyped one most likely meant. */
final class Spelling {
  private static final int MOST_EDITS = 2;

  /** What other libraries and papers call our keys. */
  private static final Map<String, List<String>> OTHER_NAMES =
      Map.of(
          "rate", List.of("lr", "eta"),
          "hidden", List.of("n-components", "nh"),
          "epochs", List.of("n-iter", "max-iter"),
          "batch", List.of("bs", "minibatch"),
          "seed", List.of("random-state"),
          "threads", List.of("n-jobs"),
          "k", List.of("gibbs-steps"),
          "weight-decay", List.of("l2", "wd"));

  private Spelling() {}

  static Optional<String> nearest(String typed, List<String> keys) {
    String word = typed.toLowerCase(Locale.ROOT).replace('_', '-');
    return keys.stream()
        .filter(key -> OTHER_NAMES.getOrDefault(key, List.of()).contains(word))
        .findFirst()
        // One letter off a word of two is another word.
        .or(
            () ->
                keys.stream()
                    .filter(
                        key -> edits(word, key) <= Math.min(MOST_EDITS, (word.length() - 1) / 2))
                    .min(Comparator.comparingInt(key -> edits(word, key))))
        .or(
            () ->
                keys.stream()
                    .filter(key -> sharesAnEnd(word, key) || sharesAnEnd(key, word))
                    .findFirst());
  }

  /** Catches a missing section ("rows") and a longer name ("learning-rate", "batch-size"). */
  private static boolean sharesAnEnd(String whole, String part) {
    return Stream.of(".", "-")
        .anyMatch(joint -> whole.endsWith(joint + part) || whole.startsWith(part + joint));
  }

  /** Levenshtein distance. */
  private static int edits(String from, String to) {
    int[] above = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int[] row = new int[above.length];
      row[0] = i + 1;
      for (int j = 0; j < to.length(); j++) {
        int replace = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        row[j + 1] = Math.min(replace, Math.min(row[j], above[j + 1]) + 1);
      }
      above = row;
    }
    return above[to.length()];
  }
}
