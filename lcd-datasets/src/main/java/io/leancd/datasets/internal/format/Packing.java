package io.leancd.datasets.internal.format;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Separators;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How a text file gives each row as one word, perhaps after a name, with a character for each cell:
 * sequences one a line, or strings of bits.
 *
 * @param foldsCase whether lower case is read as capitals
 */
record Packing(
    int sites,
    boolean named,
    long firstDataLine,
    boolean letters,
    boolean foldsCase,
    char separator) {
  /** Shorter words of one length may well be codes or numbers. */
  private static final int SURELY_PACKED = 8;

  /** No number has so many digits. */
  private static final int SURELY_NO_NUMBER = 20;

  /** Nothing for an ordinary table. */
  static Optional<Packing> of(Path file, TextSample sample, Settings settings, Monitor monitor) {
    List<Line> lines =
        sample.lines().stream().filter(line -> !line.cell(0).startsWith("#")).toList();
    if (lines.isEmpty()
        || sample.fields() > 2
        || settings.has(DataKeys.FORMAT)
        || settings.has(DataKeys.SAMPLES)
        || Hints.isTable(settings)
        || Hints.asFirstRelease(settings)) {
      return Optional.empty();
    }
    int last = sample.fields() - 1;
    List<String> words =
        Stripe.of(lines.subList(lines.size() > 1 ? 1 : 0, lines.size()), last).cells().stream()
            .map(Cells::unguard)
            .toList();
    Multiset<Integer> lengths = LinkedHashMultiset.create(Lists.transform(words, String::length));
    int sites = Collections.max(lengths.elementSet(), Comparator.comparingInt(lengths::count));
    String alphabet = Hints.letters(settings);
    boolean digits = alphabet.isEmpty() && words.stream().allMatch(word -> word.matches("[\\d?]+"));
    boolean packed;
    if (settings.get(Hints.FOR_MODEL)) {
      packed =
          (digits || !alphabet.isEmpty())
              && sites == settings.get(DataKeys.WIDTH)
              && sites > last + 1;
    } else if (settings.has(DataKeys.ALPHABET)) {
      packed =
          !alphabet.isEmpty()
              && sites > 1
              && words.stream().noneMatch(word -> word.contains(".") && Cells.isNumber(word));
    } else {
      packed =
          2 * lengths.count(sites) > words.size()
              && (digits ? areBits(words, sites, settings) : areSequences(words, sites));
    }
    if (!packed) {
      return Optional.empty();
    }
    Limits.checkColumns(file, sites);
    String top = Cells.unguard(lines.get(0).cell(last));
    boolean header =
        settings
            .find(DataKeys.HEADER)
            .orElse(
                digits
                    ? !top.matches("[\\d?]+")
                    : top.length() != sites
                        ? !top.matches("[A-Z.?-]+")
                        : !top.matches("[^a-z]*")
                            && words.stream().allMatch(word -> word.matches("[^a-z]*")));
    boolean certain =
        settings.get(Hints.FOR_MODEL)
            || ((digits || !alphabet.isEmpty()) && (last == 0 || Stripe.of(lines, 0).isText()));
    String reading =
        "%s: each line is read as %s%d cells of one character%s (`data.format=csv` reads it as a table)."
            .formatted(
                file, last > 0 ? "a name and " : "", sites, header ? ", below a header" : "");
    if (certain) {
      monitor.note(reading);
    } else {
      monitor.warning("packed-lines", reading);
    }
    return Optional.of(
        new Packing(
            sites,
            last > 0,
            lines.get(0).number() + (header ? 1 : 0),
            !digits,
            alphabet.matches("[^a-z]*"),
            sample.separator()));
  }

  private static boolean areBits(List<String> words, int sites, Settings settings) {
    boolean leadingZeros = sites > 1 && words.stream().anyMatch(word -> word.startsWith("0"));
    if (words.stream().allMatch(word -> word.matches("[01?]+"))) {
      return sites >= SURELY_PACKED || (leadingZeros && !Hints.areCategories(settings));
    }
    return sites >= SURELY_NO_NUMBER
        || (sites >= SURELY_PACKED
            && leadingZeros
            && words.stream().allMatch(word -> word.matches("[012?]+")));
  }

  private static boolean areSequences(List<String> words, int sites) {
    return sites >= SURELY_PACKED
        && 2 * Set.copyOf(words).size() > words.size()
        && words.stream().allMatch(word -> word.matches("[A-Z.?-]+"));
  }

  Layout layout() {
    List<Content> contents = new ArrayList<>(named ? List.of(Content.IDS) : List.of());
    contents.addAll(Collections.nCopies(sites, letters ? Content.LETTERS : Content.NUMBERS));
    return Layout.of(contents)
        .with(Hints.PACKED, true)
        .with(DataKeys.SEPARATOR, Separators.name(separator));
  }
}
