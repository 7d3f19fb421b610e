package io.leancd.datasets.internal.format;

import com.google.common.base.CharMatcher;
import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Words;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** An alignment's names and letters, as they are written. */
interface SequenceRecords extends Closeable {
  CharMatcher USUAL =
      CharMatcher.inRange('A', 'Z')
          .or(CharMatcher.inRange('a', 'z'))
          .or(CharMatcher.anyOf("0123456789-.~*?"))
          .precomputed();

  boolean next() throws IOException;

  String name();

  String letters();

  /** The line of the name. */
  long line();

  /** The names of the records that were passed over so far. */
  default List<String> annotations() {
    return List.of();
  }

  /** What may stand in a sequence: the usual, the alphabet and these symbols. */
  static CharMatcher allowed(Settings settings, CharMatcher symbols) {
    return USUAL
        .or(symbols)
        .or(CharMatcher.anyOf(Hints.letters(settings)))
        .and(CharMatcher.ascii())
        .precomputed();
  }

  static BadInputException notALetter(Path file, long line, int column, char letter) {
    return new BadInputException(
        "%s, line %d, column %d: %s is not a letter or a gap; mend it, or train with an `data.alphabet` that has it."
            .formatted(file, line, column, Words.quote(String.valueOf(letter))));
  }
}
