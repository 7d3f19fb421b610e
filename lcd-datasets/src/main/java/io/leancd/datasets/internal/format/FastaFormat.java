package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Aligned sequences. The name is column 1. */
public final class FastaFormat implements DataFormat {
  private static final Pattern START = Pattern.compile("([;#][^\\r\\n]*+\\s*+)*+>");
  private static final List<String> LETTERS =
      IntStream.range(0, 128).mapToObj(Character::toString).toList();

  /** What lower case and dots mean. */
  private enum Rule {
    /** A2M: both are insertions. */
    INSERTIONS,
    /** Lower case is an insertion, and a dot is a gap. */
    DOTS_ARE_GAPS,
    /** Case means nothing, and a dot is a gap. */
    LITERAL;

    String apply(String sequence) {
      StringBuilder sites = new StringBuilder(sequence.length());
      for (int at = 0; at < sequence.length(); at++) {
        char letter = sequence.charAt(at);
        boolean insertion =
            letter == '.' ? this == INSERTIONS : Character.isLowerCase(letter) && this != LITERAL;
        if (!insertion) {
          sites.append(letter == '.' || letter == '~' ? '-' : Character.toUpperCase(letter));
        }
      }
      return sites.toString();
    }
  }

  @Override
  public String name() {
    return "fasta";
  }

  @Override
  public String summary() {
    return "Aligned sequences, also as A2M or A3M";
  }

  @Override
  public boolean recognizes(DataSource source) {
    return !source.startsWith("\0") && START.matcher(TextFormat.start(source)).lookingAt();
  }

  /**
   * Uses the first rule that gives all sequences one length; if none does, the likeliest names the
   * offender.
   */
  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    Map<Rule, Set<Integer>> lengths = new LinkedHashMap<>();
    boolean anyLower = false;
    boolean anyAllLower = false;
    try (Sequences sequences = new Sequences(source, settings)) {
      while (sequences.next()) {
        boolean lower = sequences.letters.chars().anyMatch(Character::isLowerCase);
        anyLower |= lower;
        anyAllLower |= lower && sequences.letters.chars().noneMatch(Character::isUpperCase);
        for (Rule rule : Rule.values()) {
          lengths
              .computeIfAbsent(rule, unused -> new LinkedHashSet<>())
              .add(rule.apply(sequences.letters).length());
        }
      }
    }
    List<Rule> rules =
        anyLower && !anyAllLower ? List.of(Rule.values()) : List.of(Rule.LITERAL, Rule.INSERTIONS);
    Function<Rule, Set<Integer>> found = rule -> lengths.getOrDefault(rule, Set.of(0));
    Rule rule =
        rules.stream()
            .filter(candidate -> found.apply(candidate).size() == 1)
            .findFirst()
            .orElse(rules.get(0));
    int sites = found.apply(rule).iterator().next();
    if (sites == 0) {
      throw new BadInputException(
          "%s does not begin with a sequence; give each '>name' line its letters."
              .formatted(source.file()));
    }
    Limits.checkColumns(source.file(), sites);
    if (anyLower) {
      monitor.note(
          "%s: lower-case letters are %s."
              .formatted(
                  source.file(),
                  rule == Rule.LITERAL ? "read as capitals" : "dropped as insertions"));
    }
    List<Content> contents = new ArrayList<>(Collections.nCopies(sites + 1, Content.LETTERS));
    contents.set(0, Content.IDS);
    return new Rows(new Sequences(source, settings), rule, Layout.of(contents));
  }

  private record Rows(Sequences sequences, Rule rule, Layout layout) implements RowReader {
    @Override
    public boolean next(double[] cells) throws IOException {
      if (!sequences.next()) {
        return false;
      }
      sequences.letters = rule.apply(sequences.letters);
      if (sequences.letters.length() != cells.length - 1) {
        throw new BadInputException(
            "%s, line %d: sequence %s has %d sites, but the first has %d; align the sequences."
                .formatted(
                    sequences.file,
                    line(),
                    Words.quote(sequences.name),
                    sequences.letters.length(),
                    cells.length - 1));
      }
      Arrays.fill(cells, Double.NaN);
      return true;
    }

    @Override
    public String text(int column) {
      return column == 0
          ? sequences.records.decoded(sequences.name, line())
          : LETTERS.get(sequences.letters.charAt(column - 1));
    }

    @Override
    public long line() {
      return sequences.line;
    }

    @Override
    public void close() throws IOException {
      sequences.close();
    }
  }

  private static final class Sequences implements Closeable {
    final Path file;
    final Records records;
    String name = "";
    String letters = "";
    long line;
    private boolean atName;

    Sequences(DataSource source, Settings settings) throws IOException {
      file = source.file();
      records = Records.lines(source, settings);
    }

    boolean next() throws IOException {
      if (line == 0 && !readLetters().isEmpty()) {
        throw new BadInputException(
            "%s has letters before its first '>name' line; add that line.".formatted(file));
      }
      if (!atName) {
        return false;
      }
      name = records.text(0).replaceFirst("^>+\\s*", "");
      line = records.line();
      letters = readLetters();
      return true;
    }

    /** Reads up to the next name. A final star is the mark of a stop, not a site. */
    private String readLetters() throws IOException {
      StringBuilder read = new StringBuilder();
      atName = false;
      while (!atName && records.next()) {
        String text = records.text(0);
        atName = text.startsWith(">");
        for (int at = 0; !atName && ";#".indexOf(text.charAt(0)) < 0 && at < text.length(); at++) {
          char letter = text.charAt(at);
          if (letter < LETTERS.size()
              && (Character.isLetterOrDigit(letter) || "-.~*?".indexOf(letter) >= 0)) {
            read.append(letter);
          } else if (letter != '\t' && !Character.isSpaceChar(letter)) {
            throw new BadInputException(
                "%s, line %d, column %d: %s is not a letter or a gap; mend it."
                    .formatted(file, records.line(), at + 1, Words.quote(String.valueOf(letter))));
          }
        }
      }
      return read.toString().endsWith("*") ? read.substring(0, read.length() - 1) : read.toString();
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
