package io.leancd.datasets.internal.table;

import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Tells the spellings of one category from different categories. */
public final class Spellings {
  private static final Pattern LEADING_ZERO = Pattern.compile("0\\d+([.,]\\d+)?");
  private static final Pattern SHORT_ANSWER = Pattern.compile("no|ja|si|sí|y|n");
  private static final Pattern PADDING = Pattern.compile("\\s|[.,;]$");

  /** Numbers by size, then words. */
  public static final Comparator<String> ORDER =
      Comparator.<String>comparingDouble(
              cell ->
                  Cells.isNumber(cell)
                      ? Double.parseDouble(cell.replace(',', '.'))
                      : Double.POSITIVE_INFINITY)
          .thenComparing(Comparator.naturalOrder());

  private Spellings() {}

  /**
   * What slips of typing leave alone, or a number's value. Single letters keep their case, as do
   * genotypes such as Aa.
   */
  public static String gist(String text) {
    BigDecimal number = Cells.exactly(text);
    if (number != null) {
      return number.stripTrailingZeros().toString();
    }
    String plain = PADDING.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC)).replaceAll("");
    String lower = plain.toLowerCase(Locale.ROOT);
    return lower.length() > 2 || SHORT_ANSWER.matcher(lower).matches() ? lower : plain;
  }

  /** Whether digits are a code, such as 01234, and no number. */
  static boolean isCode(String text) {
    return LEADING_ZERO.matcher(text).matches();
  }

  /**
   * The counts under each category's commonest spelling.
   *
   * @param merges hears of each spelling that gives way, in words
   */
  public static Map<String, Double> merged(Map<String, Double> counts, Consumer<String> merges) {
    Map<String, String> chosen = new HashMap<>();
    Map<String, Double> merged = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted(
            Map.Entry.<String, Double>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .forEach(
            cell -> {
              String text = cell.getKey();
              String kept = chosen.computeIfAbsent(isCode(text) ? text : gist(text), gist -> text);
              merged.merge(kept, cell.getValue(), Double::sum);
              if (!kept.equals(text)) {
                merges.accept(Words.quote(text) + " as " + Words.quote(kept));
              }
            });
    return merged;
  }

  /**
   * Finds a cell's place among some categories: by its spelling, or else by a gist that only one
   * has; else −1.
   */
  public static ToIntFunction<String> among(List<String> categories) {
    Map<String, Integer> exact = new HashMap<>();
    Map<String, Integer> alike = new HashMap<>();
    for (int place = 0; place < categories.size(); place++) {
      exact.put(categories.get(place), place);
      alike.merge(gist(categories.get(place)), place, (first, second) -> -1);
    }
    return cell -> {
      Integer place = exact.get(Cells.composed(cell));
      return place != null ? place : alike.getOrDefault(gist(cell), -1);
    };
  }
}
