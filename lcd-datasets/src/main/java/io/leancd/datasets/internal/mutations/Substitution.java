package io.leancd.datasets.internal.mutations;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One change, such as A103W. A deletion is a change to the gap, and a stop one to a star. */
public record Substitution(char from, int number, char to) {
  private static final Pattern WILD_TYPE = Pattern.compile("(?i)_?wt|wild[-_ ]?type|p\\.=|_sy");
  private static final Pattern CHANGE =
      Pattern.compile("([A-Z]|[A-Z]{3})(\\d{1,9})([-A-Z*=]|[A-Z]{3})");
  private static final Splitter PARTS =
      Splitter.on(CharMatcher.anyOf(":;,/+_|[]() ")).omitEmptyStrings();
  private static final List<String> LONG_NAMES =
      List.of(
          "ALA CYS ASP GLU PHE GLY HIS ILE LYS LEU MET ASN PRO GLN ARG SER THR VAL TRP TYR TER DEL"
              .split(" ", -1));
  private static final String SHORT_NAMES = "ACDEFGHIKLMNPQRSTVWY*-";

  /** A mutant's changes, of which the wild type has none; nothing if the text is no mutant. */
  public static Optional<List<Substitution>> parse(String mutant) {
    if (WILD_TYPE.matcher(mutant.strip()).matches()) {
      return Optional.of(List.of());
    }
    List<Substitution> changes = new ArrayList<>();
    for (String part : PARTS.split(Ascii.toUpperCase(mutant).replace("P.", ""))) {
      Matcher change = CHANGE.matcher(part);
      if (!change.matches() || letter(change.group(1)) == 0 || letter(change.group(3)) == 0) {
        return Optional.empty();
      }
      char from = letter(change.group(1));
      changes.add(
          new Substitution(
              from,
              Integer.parseInt(change.group(2)),
              change.group(3).equals("=") ? from : letter(change.group(3))));
    }
    return changes.isEmpty() ? Optional.empty() : Optional.of(changes);
  }

  /** Zero for an unknown name. */
  private static char letter(String name) {
    return name.length() == 1
        ? name.charAt(0)
        : LONG_NAMES.contains(name) ? SHORT_NAMES.charAt(LONG_NAMES.indexOf(name)) : 0;
  }

  @Override
  public String toString() {
    return "" + from + number + to;
  }
}
