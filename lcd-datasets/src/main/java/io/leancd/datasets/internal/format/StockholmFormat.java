package io.leancd.datasets.internal.format;

import com.google.common.base.CharMatcher;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The alignments of Pfam, Rfam and HMMER. A sequence may go on over several blocks. */
public final class StockholmFormat implements DataFormat {
  @Override
  public String name() {
    return "stockholm";
  }

  @Override
  public String summary() {
    return "Aligned sequences from Pfam, Rfam or HMMER";
  }

  @Override
  public boolean isReplaceable() {
    return true;
  }

  @Override
  public boolean recognizes(DataSource source) {
    return TextFormat.start(source).toUpperCase(Locale.ROOT).startsWith("# STOCKHOLM");
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    return Alignment.rows(
        source,
        symbols ->
            new Sequences(
                read(source, settings, SequenceRecords.allowed(settings, symbols)).iterator()),
        settings,
        monitor);
  }

  private record Sequence(String name, long line, StringBuilder letters) {}

  private static Collection<Sequence> read(
      DataSource source, Settings settings, CharMatcher allowed) throws IOException {
    Map<String, Sequence> sequences = new LinkedHashMap<>();
    CharMatcher gap = CharMatcher.anyOf(Hints.letters(settings).contains("_") ? "" : "_");
    try (Records lines = Records.lines(source, settings)) {
      while (lines.next()) {
        String text = lines.text(0);
        if (text.equals("//")) {
          return ended(source.file(), lines, sequences.values());
        }
        if (text.startsWith("#")) {
          continue;
        }
        int end = CharMatcher.whitespace().indexIn(text);
        if (end < 0) {
          throw new BadInputException(
              "%s, line %d should have a name and then its letters; mend it, or copy the file again."
                  .formatted(source.file(), lines.line()));
        }
        String letters =
            gap.replaceFrom(CharMatcher.whitespace().removeFrom(text.substring(end)), '-');
        int odd = allowed.negate().indexIn(letters);
        if (odd >= 0) {
          throw SequenceRecords.notALetter(
              source.file(),
              lines.line(),
              text.indexOf(letters.charAt(odd), end) + 1,
              letters.charAt(odd));
        }
        sequences
            .computeIfAbsent(
                lines.decoded(text.substring(0, end), lines.line()),
                name -> new Sequence(name, lines.line(), new StringBuilder()))
            .letters()
            .append(letters);
      }
    }
    throw new BadInputException(
        "%s ends without Stockholm's last line, //, so it may be cut; copy it again or, if it is whole, add that line."
            .formatted(source.file()));
  }

  private static Collection<Sequence> ended(
      Path file, Records lines, Collection<Sequence> sequences) throws IOException {
    if (lines.next()) {
      throw new BadInputException(
          "%s goes on at line %d, after the // that ends an alignment; save each alignment in a file of its own."
              .formatted(file, lines.line()));
    }
    if (sequences.isEmpty()) {
      throw new BadInputException(
          "%s has no sequences; give an alignment that has some.".formatted(file));
    }
    return sequences;
  }

  private static final class Sequences implements SequenceRecords {
    private final Iterator<Sequence> rest;
    private Sequence current = new Sequence("", 0, new StringBuilder());

    Sequences(Iterator<Sequence> rest) {
      this.rest = rest;
    }

    @Override
    public boolean next() {
      if (!rest.hasNext()) {
        return false;
      }
      current = rest.next();
      return true;
    }

    @Override
    public String name() {
      return current.name();
    }

    @Override
    public String letters() {
      return current.letters().toString();
    }

    @Override
    public long line() {
      return current.line();
    }

    @Override
    public void close() {}
  }
}
