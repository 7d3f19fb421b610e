package io.leancd.datasets.internal.format;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Variant;
import io.leancd.datasets.internal.Words;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;

/**
 * The variants and calls of a VCF, read whole. Each alternative allele is a variant of its own.
 * htsjdk is not used, since its VCF reader rests on code under the LGPL.
 */
final class VcfFile {
  private static final int FIXED_FIELDS = 9;
  private static final int MOST_PLOIDY = 64;
  private static final Splitter TABS = Splitter.on('\t');
  private static final Pattern POSITION = Pattern.compile("\\d+");
  private static final Pattern BASES = Pattern.compile("[A-Za-z]+");

  final List<String> samples = new ArrayList<>();
  final List<Calls> calls = new ArrayList<>();
  final List<String> names = new ArrayList<>();
  final List<String> ids = new ArrayList<>();

  int withSeveralAlleles;
  int withoutAlternative;
  int filtered;

  /** Calls of two different alleles. */
  long phased;

  long unphased;
  long firstUnphasedLine;

  /** Whether any call at all is written with a bar. */
  boolean hasBars;

  /** Whether the last call has fewer alleles than its sample's others, as a cut one would. */
  boolean endsShort;

  private final Path file;
  private final Records lines;
  private final Monitor monitor;
  private String line = "";
  private int at;

  VcfFile(Path file, Records lines, Monitor monitor) throws IOException {
    this.file = file;
    this.lines = lines;
    this.monitor = monitor;
    readHeader();
    while (lines.next()) {
      readRecord();
      Limits.checkColumns(file, Math.max(1, names.size()));
      report();
    }
    monitor.progress(task(), names.size(), names.size());
  }

  /** The most alleles in any call. */
  int ploidy() {
    return calls.stream().mapToInt(Calls::ploidy).max().orElseThrow();
  }

  private String task() {
    return "Reading the calls of " + file.getFileName();
  }

  private void report() {
    if (monitor.shouldStop()) {
      throw new CancellationException();
    }
    monitor.progress(task(), names.size(), -1);
  }

  private void readHeader() throws IOException {
    do {
      if (!lines.next()) {
        throw new EOFException();
      }
    } while (lines.text(0).startsWith("##"));
    List<String> fields = TABS.splitToList(lines.decoded(lines.text(0), lines.line()));
    if (!fields.get(0).equals("#CHROM")) {
      throw bad(
          "the line of names, which begins with #CHROM and has tabs between, should stand here");
    }
    if (fields.size() <= FIXED_FIELDS) {
      throw new BadInputException(
          "%s lists variants, but no samples; give a VCF with calls.".formatted(file));
    }
    samples.addAll(fields.subList(FIXED_FIELDS, fields.size()));
    samples.forEach(sample -> calls.add(new Calls()));
  }

  private void readRecord() {
    line = lines.text(0);
    at = 0;
    String[] fixed = new String[FIXED_FIELDS];
    Arrays.setAll(fixed, field -> nextField());
    if (!POSITION.matcher(fixed[1]).matches()
        || !BASES.matcher(fixed[3]).matches()
        || fixed[4].isEmpty()) {
      throw bad("POS, REF and ALT should be a number and bases");
    }
    if (!fixed[8].equals("GT") && !fixed[8].startsWith("GT:")) {
      throw bad("FORMAT should begin with GT, the calls");
    }
    int first = names.size();
    if (!fixed[4].equals(".")) {
      for (String allele : Splitter.on(',').split(fixed[4])) {
        names.add(
            lines.decoded(
                Variant.of(fixed[0], fixed[1], fixed[3], allele, fixed[7]).name(), lines.line()));
        ids.add(fixed[2]);
      }
    }
    withSeveralAlleles += names.size() > first + 1 ? 1 : 0;
    withoutAlternative += names.size() == first ? 1 : 0;
    filtered += fixed[6].equals(".") || fixed[6].equals("PASS") ? 0 : 1;
    for (int sample = 0; sample < samples.size(); sample++) {
      if (at > line.length()) {
        throw wrongLength();
      }
      readCall(sample, first);
    }
    if (at <= line.length()) {
      throw wrongLength();
    }
  }

  private String nextField() {
    int end = line.indexOf('\t', at);
    if (end < 0) {
      throw wrongLength();
    }
    String field = line.substring(at, end);
    at = end + 1;
    return field;
  }

  private char current() {
    return at < line.length() ? line.charAt(at) : '\t';
  }

  /** Reads one sample's field, and passes the tab after it. */
  private void readCall(int sample, int first) {
    Calls own = calls.get(sample);
    int start = at;
    // Since VCF 4.4 the first allele may have a mark too.
    at += current() == '|' || current() == '/' ? 1 : 0;
    int count = 0;
    int previous = -1;
    boolean differ = false;
    boolean slash = false;
    while (true) {
      int allele = readAllele(sample, start, names.size() - first);
      if (count == own.ploidy()) {
        if (count == MOST_PLOIDY) {
          throw badCall(sample, start);
        }
        own.widen(first);
      }
      if (allele > 0) {
        own.carries(count, first + allele - 1);
      } else if (allele < 0) {
        own.unknown(count, first, names.size());
      }
      differ |= allele >= 0 && previous >= 0 && allele != previous;
      previous = allele;
      count++;
      char mark = current();
      if (mark != '|' && mark != '/') {
        break;
      }
      slash |= mark == '/';
      hasBars |= mark == '|';
      at++;
    }
    endsShort = count < own.ploidy();
    // A lone dot stands for a whole call.
    boolean unknown = count == 1 && previous < 0;
    for (; count < own.ploidy(); count++) {
      if (unknown) {
        own.unknown(count, first, names.size());
      } else {
        own.absent(count, first, names.size());
      }
    }
    if (differ && slash && unphased++ == 0) {
      firstUnphasedLine = lines.line();
    }
    phased += differ && !slash ? 1 : 0;
    if (current() != '\t' && current() != ':') {
      throw badCall(sample, start);
    }
    while (current() != '\t') {
      at++;
    }
    at++;
  }

  /** Its number, or −1 for a dot. */
  private int readAllele(int sample, int start, int most) {
    if (current() == '.') {
      at++;
      return -1;
    }
    int from = at;
    int allele = 0;
    for (; current() >= '0' && current() <= '9' && allele <= most; at++) {
      allele = 10 * allele + current() - '0';
    }
    if (at == from || allele > most) {
      throw badCall(sample, start);
    }
    return allele;
  }

  private BadInputException badCall(int sample, int start) {
    return bad(
        "%s of sample %s is not a call of the record's alleles, such as 0|1 or ./."
            .formatted(
                Words.quote(TABS.split(line.substring(start)).iterator().next()),
                Words.quote(samples.get(sample))));
  }

  private BadInputException wrongLength() {
    return bad(
        "it has %s, where the line of names has %d"
            .formatted(
                Words.count(CharMatcher.is('\t').countIn(line) + 1L, "field"),
                FIXED_FIELDS + samples.size()));
  }

  private BadInputException bad(String problem) {
    return new BadInputException(
        "%s, line %d: %s; mend it, or copy or save the file again."
            .formatted(file, lines.line(), problem));
  }
}
