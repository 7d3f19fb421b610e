package io.leancd.datasets.internal.format;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataSource;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** A FASTA file's names and letters, as they are written. */
final class FastaRecords implements Closeable {
  private final Path file;
  private final Records lines;
  private String name = "";
  private String letters = "";
  private long line;
  private boolean atName;

  FastaRecords(DataSource source, Settings settings) throws IOException {
    file = source.file();
    lines = Records.lines(source, settings);
  }

  boolean next() throws IOException {
    if (line == 0 && !readLetters().isEmpty()) {
      throw new BadInputException(
          "%s has letters before its first '>name' line; add that line.".formatted(file));
    }
    if (!atName) {
      return false;
    }
    name = CharMatcher.is('>').trimLeadingFrom(lines.text(0)).strip();
    line = lines.line();
    letters = readLetters();
    return true;
  }

  /** Reads up to the next name. A final star is the mark of a stop, not a site. */
  private String readLetters() throws IOException {
    StringBuilder read = new StringBuilder();
    atName = false;
    while (!atName && lines.next()) {
      String text = lines.text(0);
      atName = text.startsWith(">");
      if (!atName && !text.startsWith(";") && !text.startsWith("#")) {
        append(text, read);
      }
    }
    String all = read.toString();
    return all.endsWith("*") ? all.substring(0, all.length() - 1) : all;
  }

  private void append(String text, StringBuilder read) {
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if (letter <= Ascii.MAX
          && (Character.isLetterOrDigit(letter) || "-.~*?".indexOf(letter) >= 0)) {
        read.append(letter);
      } else if (letter != '\t' && !Character.isSpaceChar(letter)) {
        throw new BadInputException(
            "%s, line %d, column %d: %s is not a letter or a gap; mend it."
                .formatted(file, lines.line(), at + 1, Words.quote(String.valueOf(letter))));
      }
    }
  }

  String name() {
    return lines.decoded(name, line);
  }

  String letters() {
    return letters;
  }

  /** The line of the name. */
  long line() {
    return line;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
