package io.leancd.datasets.internal.format;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Residues;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Takes the records of an alignment as rows of sites. The name is column 1. */
final class Alignment {
  private static final List<String> LETTERS =
      IntStream.rangeClosed(0, Ascii.MAX).mapToObj(Character::toString).toList();
  private static final CharMatcher LOWER = CharMatcher.inRange('a', 'z');
  private static final CharMatcher UPPER = CharMatcher.inRange('A', 'Z');
  private static final CharMatcher GAPS = CharMatcher.anyOf(".~");
  private static final CharMatcher SYMBOLS = CharMatcher.inRange('!', '~');

  /** What lower case and dots mean. A dot that is not an insertion is a gap. */
  private enum Rule {
    /** As in A2M. */
    LOWER_CASE_AND_DOTS_ARE_INSERTIONS,
    LOWER_CASE_IS_INSERTION,
    LITERAL;

    CharMatcher insertions() {
      return switch (this) {
        case LOWER_CASE_AND_DOTS_ARE_INSERTIONS -> LOWER.or(CharMatcher.is('.'));
        case LOWER_CASE_IS_INSERTION -> LOWER;
        case LITERAL -> CharMatcher.none();
      };
    }
  }

  /**
   * One way to take a record's characters as sites.
   *
   * @param starIsStop whether a final star marks the end, and is no site
   * @param own the alphabet's characters, which have no other meaning
   */
  private record Reading(Rule rule, boolean starIsStop, CharMatcher own) {
    String sites(String letters) {
      return gaps()
          .replaceFrom(Ascii.toUpperCase(insertions().removeFrom(withoutStop(letters))), '-');
    }

    String withoutStop(String letters) {
      return starIsStop && letters.endsWith("*")
          ? letters.substring(0, letters.length() - 1)
          : letters;
    }

    CharMatcher gaps() {
      return GAPS.and(own.negate());
    }

    int length(String letters) {
      return letters.length()
          - insertions().countIn(letters)
          - (starIsStop && letters.endsWith("*") ? 1 : 0);
    }

    CharMatcher insertions() {
      return own.matches('.') && rule != Rule.LITERAL ? LOWER : rule.insertions();
    }
  }

  /**
   * A reading, the commonest length under it, and how many sequences have that length.
   *
   * @param symbols what a sequence may hold beside the usual
   */
  private record Fit(Reading reading, int sites, int sequences, CharMatcher symbols) {}

  /** Starts at a file's first record. */
  interface Opener {
    /** {@code symbols} may stand in a sequence, beside letters, digits, gaps and the alphabet. */
    SequenceRecords open(CharMatcher symbols) throws IOException;
  }

  private Alignment() {}

  static RowReader rows(DataSource source, Opener opener, Settings settings, Monitor monitor)
      throws IOException {
    Fit fit = bestFit(source, opener, settings, monitor);
    if (fit.sites() == 0) {
      throw new BadInputException(
          "%s has no sequences; give each '>name' line its letters.".formatted(source.file()));
    }
    Limits.checkColumns(source.file(), fit.sites());
    List<Content> contents = new ArrayList<>(Collections.nCopies(fit.sites() + 1, Content.LETTERS));
    contents.set(0, Content.IDS);
    return new Rows(source.file(), opener.open(fit.symbols()), fit.reading(), Layout.of(contents));
  }

  /**
   * The reading that gives most sequences one length; of equals, the one that fits the model, or
   * the first.
   */
  private static Fit bestFit(DataSource source, Opener opener, Settings settings, Monitor monitor)
      throws IOException {
    CharMatcher own = CharMatcher.anyOf(Hints.letters(settings));
    Map<Reading, Multiset<Integer>> lengths = new LinkedHashMap<>();
    for (boolean starIsStop : new boolean[] {true, false}) {
      for (Rule rule : Rule.values()) {
        lengths.put(new Reading(rule, starIsStop, own), LinkedHashMultiset.create());
      }
    }
    long[] counts = new long[Ascii.MAX + 1];
    try (SequenceRecords records = opener.open(SYMBOLS)) {
      while (records.next()) {
        String letters = records.letters();
        letters.chars().forEach(letter -> counts[letter]++);
        lengths.forEach((reading, seen) -> seen.add(reading.length(letters)));
      }
      if (!records.annotations().isEmpty()) {
        monitor.note(
            "%s: skipped the annotations %s."
                .formatted(source.file(), Words.some(records.annotations())));
      }
    }
    long lower = count(LOWER, counts);
    long upper = count(UPPER, counts);
    // Among letters an odd symbol is a slip; without them, symbols are the file's alphabet.
    boolean symbolic =
        !settings.has(DataKeys.ALPHABET)
            && !settings.get(Hints.FOR_MODEL)
            && count(SequenceRecords.USUAL.negate(), counts) > lower + upper;
    List<Rule> rules =
        upper == 0
            ? List.of(Rule.LITERAL)
            : lower > 0
                ? List.of(Rule.values())
                : List.of(Rule.LITERAL, Rule.LOWER_CASE_AND_DOTS_ARE_INSERTIONS);
    List<Boolean> stars =
        symbolic || own.matches('*') ? List.of(false, true) : List.of(true, false);
    int expected = settings.find(DataKeys.WIDTH).orElse(-1);
    Fit best =
        Collections.max(
            stars.stream()
                .flatMap(
                    starIsStop -> rules.stream().map(rule -> new Reading(rule, starIsStop, own)))
                .map(
                    reading ->
                        fit(
                            reading,
                            Objects.requireNonNull(lengths.get(reading)),
                            symbolic ? SYMBOLS : CharMatcher.none()))
                .toList(),
            Comparator.comparingInt(Fit::sequences).thenComparing(fit -> fit.sites() == expected));
    if (lower > 0) {
      monitor.note(
          "%s: lower-case letters are %s."
              .formatted(
                  source.file(),
                  best.reading().rule() == Rule.LITERAL
                      ? "read as capitals"
                      : "dropped as insertions"));
    }
    return best;
  }

  private static long count(CharMatcher letters, long[] counts) {
    return IntStream.range(0, counts.length)
        .filter(letter -> letters.matches((char) letter))
        .mapToLong(letter -> counts[letter])
        .sum();
  }

  private static Fit fit(Reading reading, Multiset<Integer> lengths, CharMatcher symbols) {
    int commonest =
        lengths.elementSet().stream().max(Comparator.comparingInt(lengths::count)).orElse(0);
    return new Fit(reading, commonest, lengths.count(commonest), symbols);
  }

  private static final class Rows implements AlignedRows {
    private final Path file;
    private final SequenceRecords records;
    private final Reading reading;
    private final Layout layout;
    private String sites = "";

    Rows(Path file, SequenceRecords records, Reading reading, Layout layout) {
      this.file = file;
      this.records = records;
      this.reading = reading;
      this.layout = layout;
    }

    @Override
    public Layout layout() {
      return layout;
    }

    @Override
    public boolean next(double[] cells) throws IOException {
      if (!records.next()) {
        return false;
      }
      sites = reading.sites(records.letters());
      if (sites.length() != cells.length - 1) {
        throw new BadInputException(
            "%s, line %d: sequence %s has %d sites, where others have %d; align the sequences."
                .formatted(
                    file, line(), Words.quote(records.name()), sites.length(), cells.length - 1));
      }
      Arrays.fill(cells, Double.NaN);
      return true;
    }

    @Override
    public String text(int column) {
      return column == 0 ? records.name() : LETTERS.get(sites.charAt(column - 1));
    }

    @Override
    public Residues residues() {
      return Residues.of(
          records.name(),
          reading.withoutStop(records.letters()),
          reading.insertions(),
          reading.gaps().or(CharMatcher.is('-')));
    }

    @Override
    public long line() {
      return records.line();
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
