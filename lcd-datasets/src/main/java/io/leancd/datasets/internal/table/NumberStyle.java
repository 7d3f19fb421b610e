package io.leancd.datasets.internal.table;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.leancd.datasets.internal.format.NumberSyntax;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a column spells its numbers. Model files hold this.
 *
 * @param prefix such as a currency's sign, or empty
 * @param thousands the mark between groups of digits, or empty
 */
public record NumberStyle(
    String prefix, String suffix, boolean comma, String thousands, int fewestDecimals, int decimals)
    implements Style {
  private static final Pattern PARTS =
      Pattern.compile(
          "([-+\u2212]?)(\\p{Sc}\\h*)?([-+]?[\\d.,](?:[\\d.,'\u2019\\h]*[\\d.])?(?:[eE][-+]?\\d{1,3})?)(\\h*[%\\p{Sc}])?");
  private static final Pattern GROUPS = Pattern.compile("\\B(?=(\\d{3})+$)");

  /**
   * The style of most of these cells, whose mark is the one that they show, or else the given one.
   */
  static NumberStyle of(Collection<String> cells, boolean otherwiseComma) {
    boolean comma = markShownBy(cells).orElse(otherwiseComma);
    Multiset<List<String>> affixes = LinkedHashMultiset.create();
    String thousands = "";
    IntSummaryStatistics decimals = new IntSummaryStatistics();
    for (String cell : cells) {
      Matcher parts = PARTS.matcher(cell);
      if (parts.matches() && Double.isFinite(syntax(comma).parse(parts.group(3)))) {
        affixes.add(
            List.of(Strings.nullToEmpty(parts.group(2)), Strings.nullToEmpty(parts.group(4))));
        CharMatcher own =
            CharMatcher.inRange('0', '9').or(CharMatcher.anyOf("-+eE" + (comma ? ',' : '.')));
        String marks = own.removeFrom(parts.group(3));
        thousands = marks.isEmpty() ? thousands : marks.substring(0, 1);
        decimals.accept(
            Math.max(0, new BigDecimal(own.retainFrom(parts.group(3)).replace(',', '.')).scale()));
      }
    }
    List<String> affix =
        affixes.elementSet().stream()
            .max(Comparator.comparingInt(affixes::count))
            .orElse(List.of("", ""));
    int most = Math.max(0, decimals.getMax());
    return new NumberStyle(
        affix.get(0), affix.get(1), comma, thousands, Math.min(most, decimals.getMin()), most);
  }

  /**
   * Whether the mark is a comma, if more of the cells can have only the one than only the other.
   */
  static Optional<Boolean> markShownBy(Collection<String> cells) {
    long lead = 0;
    for (String cell : cells) {
      Matcher parts = PARTS.matcher(cell);
      if (parts.matches()) {
        lead +=
            Boolean.compare(
                Double.isNaN(NumberSyntax.POINT.parse(parts.group(3))),
                Double.isNaN(NumberSyntax.COMMA.parse(parts.group(3))));
      }
    }
    return lead == 0 ? Optional.empty() : Optional.of(lead > 0);
  }

  private static NumberSyntax syntax(boolean comma) {
    return comma ? NumberSyntax.COMMA : NumberSyntax.POINT;
  }

  NumberStyle withComma(boolean other) {
    return new NumberStyle(
        prefix, suffix, other, other == comma ? thousands : "", fewestDecimals, decimals);
  }

  /** A cell may leave out the column's prefix or suffix, but have no other. */
  @Override
  public ToDoubleFunction<String> reader() {
    return cell -> {
      Matcher parts = PARTS.matcher(cell);
      if (!parts.matches() || !isOwn(parts.group(2), prefix) || !isOwn(parts.group(4), suffix)) {
        return Double.NaN;
      }
      double size = syntax(comma).parse(parts.group(3));
      // Adding zero turns -0 into 0.
      return Double.isInfinite(size)
          ? Double.NaN
          : (parts.group(1).isEmpty() || parts.group(1).equals("+") ? size : -size) + 0.0;
    };
  }

  private static boolean isOwn(@Nullable String found, String own) {
    return found == null
        || CharMatcher.whitespace()
            .removeFrom(found)
            .equals(CharMatcher.whitespace().removeFrom(own));
  }

  @Override
  public String spell(double value) {
    return spell(shortest(value).setScale(decimals, RoundingMode.HALF_EVEN));
  }

  /** With all of its digits. */
  String spellExactly(double value) {
    return spell(shortest(value));
  }

  static BigDecimal shortest(double value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  private String spell(BigDecimal value) {
    BigDecimal size = value.abs().stripTrailingZeros();
    List<String> parts =
        Splitter.on('.')
            .splitToList(
                size.setScale(Math.max(size.scale(), fewestDecimals), RoundingMode.UNNECESSARY)
                    .toPlainString());
    return (value.signum() < 0 ? "-" : "")
        + prefix
        + (thousands.isEmpty() ? parts.get(0) : GROUPS.matcher(parts.get(0)).replaceAll(thousands))
        + (parts.size() > 1 ? (comma ? "," : ".") + parts.get(1) : "")
        + suffix;
  }
}
