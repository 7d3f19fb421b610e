package io.leancd.datasets.internal.format;

import com.google.common.base.CharMatcher;
import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.DataSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A FASTA file's names and letters, as they are written. */
final class FastaRecords implements SequenceRecords {

  /** What HH-suite and HMMER keep beside the sequences: structure, accessibility and the like. */
  private static final Pattern ANNOTATION =
      Pattern.compile("((ss|sa|aa)_(dssp|pred|conf)|#=G[CR])(\\s.*)?");

  /** ColabFold ends each alignment with a NUL. */
  private static final CharMatcher END_MARK = CharMatcher.is('\0');

  private final List<String> annotations = new ArrayList<>();
  private final boolean keepsAnnotations;
  private final CharMatcher allowed;
  private final String alphabet;
  private final Path file;
  private final Records lines;
  private String name = "";
  private String letters = "";
  private long line;
  private boolean atName;

  FastaRecords(DataSource source, Settings settings, CharMatcher symbols) throws IOException {
    keepsAnnotations = Hints.asFirstRelease(settings);
    alphabet = Hints.letters(settings);
    allowed = SequenceRecords.allowed(settings, symbols);
    file = source.file();
    lines = Records.lines(source, settings);
  }

  @Override
  public boolean next() throws IOException {
    if (line == 0 && !readLetters(false).isEmpty()) {
      throw new BadInputException(
          "%s has letters before its first '>name' line; add that line.".formatted(file));
    }
    while (atName) {
      name = CharMatcher.is('>').trimLeadingFrom(text()).strip();
      line = lines.line();
      boolean annotation = !keepsAnnotations && ANNOTATION.matcher(name).matches();
      letters = readLetters(annotation);
      if (!annotation) {
        return true;
      }
      annotations.add(name.split("\\s", 2)[0]);
    }
    return false;
  }

  private String text() {
    return END_MARK.trimFrom(lines.text(0));
  }

  /** Reads up to the next name. */
  private String readLetters(boolean skip) throws IOException {
    StringBuilder read = new StringBuilder();
    atName = false;
    while (!atName && lines.next()) {
      String text = text();
      atName = text.startsWith(">");
      if (!atName && !skip && !isComment(text)) {
        append(text, read);
      }
    }
    return read.toString();
  }

  private boolean isComment(String text) {
    return (text.startsWith(";") || text.startsWith("#"))
        && (line == 0 || !CharMatcher.anyOf(alphabet).matchesAllOf(text));
  }

  @Override
  public List<String> annotations() {
    return annotations;
  }

  private void append(String text, StringBuilder read) {
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if (allowed.matches(letter)) {
        read.append(letter);
      } else if (letter != '\t' && !Character.isSpaceChar(letter)) {
        throw SequenceRecords.notALetter(file, lines.line(), at + 1, letter);
      }
    }
  }

  @Override
  public String name() {
    return lines.decoded(name, line);
  }

  @Override
  public String letters() {
    return letters;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
