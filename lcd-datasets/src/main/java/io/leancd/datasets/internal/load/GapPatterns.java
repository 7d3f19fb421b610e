package io.leancd.datasets.internal.load;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.leancd.datasets.internal.Cells;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Where the training rows had gaps, so that samples can have them too. Model files hold this.
 *
 * @param common sets of columns that are often missing together; one may be empty
 * @param rates each column's share of gaps among the other rows
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record GapPatterns(String spelling, List<Common> common, float[] rates) {
  private static final int MOST_COMMON = 64;

  /** A rarer pattern would point at its rows. */
  private static final int FEWEST_ROWS = 5;

  /** Columns, from 0, and the share of the rows that lack just those. */
  public record Common(List<Integer> columns, float share) {}

  static Optional<GapPatterns> of(Source source, int[] rows) {
    return source.table().gapSpelling().map(spelling -> of(source, rows, spelling));
  }

  private static GapPatterns of(Source source, int[] rows, String spelling) {
    Map<BitSet, Double> weights = new LinkedHashMap<>();
    Multiset<BitSet> counts = HashMultiset.create();
    source
        .table()
        .forEach(
            rows,
            (row, cells) -> {
              BitSet gaps = new BitSet();
              IntStream.range(0, cells.length)
                  .filter(column -> Float.isNaN(cells[column]))
                  .forEach(gaps::set);
              weights.merge(gaps, source.weight(row), Double::sum);
              counts.add(gaps);
            });
    double all = total(weights);
    List<BitSet> chosen =
        weights.keySet().stream()
            .filter(gaps -> counts.count(gaps) >= FEWEST_ROWS)
            .sorted(Comparator.comparingDouble(gaps -> -weights.getOrDefault(gaps, 0.0)))
            .limit(MOST_COMMON)
            .toList();
    List<Common> common =
        chosen.stream()
            .map(
                gaps ->
                    new Common(
                        gaps.stream().boxed().toList(),
                        (float) (weights.getOrDefault(gaps, 0.0) / all)))
            .toList();
    chosen.forEach(weights::remove);
    double rest = total(weights);
    float[] rates = new float[source.table().width()];
    weights.forEach(
        (gaps, weight) ->
            gaps.stream().forEach(column -> rates[column] += (float) (weight / rest)));
    return new GapPatterns(spelling, common, rates);
  }

  private static double total(Map<BitSet, Double> weights) {
    return weights.values().stream().reduce(0.0, Double::sum);
  }

  boolean fits(int width) {
    return Cells.isMissing(spelling)
        && rates.length == width
        && common.stream()
            .flatMap(pattern -> pattern.columns.stream())
            .allMatch(column -> column >= 0 && column < width);
  }

  /** The columns that one sample lacks. */
  public IntStream draw(long seed, int row) {
    long stream = Draws.stream(Draws.stream(seed, Draws.GAPS), row);
    double left = Draws.uniform(stream, rates.length);
    for (Common pattern : common) {
      left -= pattern.share;
      if (left < 0) {
        return pattern.columns.stream().mapToInt(Integer::intValue);
      }
    }
    return IntStream.range(0, rates.length)
        .filter(column -> Draws.uniform(stream, column) < rates[column]);
  }
}
