package io.leancd.datasets.internal.format;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataFormat;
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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Aligned sequences. The name is column 1. */
public final class FastaFormat implements DataFormat {
  private static final Pattern START = Pattern.compile("([;#][^\\r\\n]*+\\s*+)*+>");
  private static final List<String> LETTERS =
      IntStream.rangeClosed(0, Ascii.MAX).mapToObj(Character::toString).toList();
  private static final CharMatcher LOWER = CharMatcher.inRange('a', 'z');
  private static final CharMatcher UPPER = CharMatcher.inRange('A', 'Z');
  private static final CharMatcher GAPS = CharMatcher.anyOf(".~");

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

  /** A rule, the commonest length under it, and how many sequences have that length. */
  private record Reading(Rule rule, int sites, int sequences) {}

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
    return START.matcher(TextFormat.start(source)).lookingAt();
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    Reading reading = bestReading(source, settings, monitor);
    if (reading.sites() == 0) {
      throw new BadInputException(
          "%s has no sequences; give each '>name' line its letters.".formatted(source.file()));
    }
    Limits.checkColumns(source.file(), reading.sites());
    List<Content> contents =
        new ArrayList<>(Collections.nCopies(reading.sites() + 1, Content.LETTERS));
    contents.set(0, Content.IDS);
    return new Rows(
        source.file(),
        new FastaRecords(source, settings),
        reading.rule().insertions(),
        Layout.of(contents));
  }

  /**
   * The rule that gives most sequences one length; of equals, the one that fits the model, or the
   * first.
   */
  private static Reading bestReading(DataSource source, Settings settings, Monitor monitor)
      throws IOException {
    Map<Rule, Multiset<Integer>> lengths = new EnumMap<>(Rule.class);
    boolean lower = false;
    boolean upper = false;
    try (FastaRecords records = new FastaRecords(source, settings)) {
      while (records.next()) {
        String letters = records.letters();
        lower |= LOWER.matchesAnyOf(letters);
        upper |= UPPER.matchesAnyOf(letters);
        for (Rule rule : Rule.values()) {
          lengths
              .computeIfAbsent(rule, unused -> LinkedHashMultiset.create())
              .add(letters.length() - rule.insertions().countIn(letters));
        }
      }
    }
    List<Rule> rules =
        !upper
            ? List.of(Rule.LITERAL)
            : lower
                ? List.of(Rule.values())
                : List.of(Rule.LITERAL, Rule.LOWER_CASE_AND_DOTS_ARE_INSERTIONS);
    int expected = settings.find(DataSettings.WIDTH).orElse(-1);
    Reading best =
        Collections.max(
            rules.stream()
                .map(rule -> reading(rule, lengths.getOrDefault(rule, LinkedHashMultiset.create())))
                .toList(),
            Comparator.comparingInt(Reading::sequences)
                .thenComparing(reading -> reading.sites() == expected));
    if (lower) {
      monitor.note(
          "%s: lower-case letters are %s."
              .formatted(
                  source.file(),
                  best.rule() == Rule.LITERAL ? "read as capitals" : "dropped as insertions"));
    }
    return best;
  }

  private static Reading reading(Rule rule, Multiset<Integer> lengths) {
    int commonest =
        lengths.elementSet().stream().max(Comparator.comparingInt(lengths::count)).orElse(0);
    return new Reading(rule, commonest, lengths.count(commonest));
  }

  private static final class Rows implements RowReader {
    private final Path file;
    private final FastaRecords records;
    private final CharMatcher insertions;
    private final Layout layout;
    private String sites = "";

    Rows(Path file, FastaRecords records, CharMatcher insertions, Layout layout) {
      this.file = file;
      this.records = records;
      this.insertions = insertions;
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
      sites = GAPS.replaceFrom(Ascii.toUpperCase(insertions.removeFrom(records.letters())), '-');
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
    public long line() {
      return records.line();
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
