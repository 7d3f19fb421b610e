package io.leancd.datasets.internal;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One sequence of an alignment in its own numbering, which counts insertions but not gaps.
 *
 * @param first the number of its first residue
 * @param step 1, or −1 on a reverse strand
 * @param letters in capitals
 * @param sites each residue's site in the alignment, from 1; 0 for an insertion
 */
public record Residues(int first, int step, String letters, List<Integer> sites) {
  /** As in BLAT_ECOLX/24-286. */
  private static final Pattern RANGE = Pattern.compile("(\\S+)/(\\d{1,9})-(\\d{1,9})(\\s.*)?");

  public static Residues of(String name, String record, CharMatcher insertions, CharMatcher gaps) {
    StringBuilder letters = new StringBuilder();
    List<Integer> sites = new ArrayList<>();
    int site = 0;
    for (int at = 0; at < record.length(); at++) {
      char letter = record.charAt(at);
      site += insertions.matches(letter) ? 0 : 1;
      if (!gaps.matches(letter)) {
        letters.append(Ascii.toUpperCase(letter));
        sites.add(insertions.matches(letter) ? 0 : site);
      }
    }
    List<Integer> range = range(name).orElse(List.of(1, 1));
    return new Residues(
        range.get(0), range.get(1) < range.get(0) ? -1 : 1, letters.toString(), sites);
  }

  /** The first and the last number that a name gives. */
  public static Optional<List<Integer>> range(String name) {
    return Optional.of(RANGE.matcher(name))
        .filter(Matcher::matches)
        .map(range -> List.of(Integer.parseInt(range.group(2)), Integer.parseInt(range.group(3))));
  }

  public static String withoutRange(String name) {
    return RANGE.matcher(name).replaceFirst("$1");
  }

  public int number(int index) {
    return first + step * index;
  }

  public int last() {
    return number(letters.length() - 1);
  }

  /** A residue's place among the letters; −1 if the sequence does not reach it. */
  public int index(int number) {
    long index = ((long) number - first) * step;
    return index >= 0 && index < letters.length() ? (int) index : -1;
  }
}
