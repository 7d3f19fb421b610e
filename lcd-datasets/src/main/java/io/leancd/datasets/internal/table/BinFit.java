package io.leancd.datasets.internal.table;

import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Cuts a column's values into {@link Bins}. */
final class BinFit {
  /** A column with no more values keeps each. */
  private static final int MOST_KEPT = 20;

  private static final int USUAL_BINS = 16;
  private static final int FEWEST_BINS = 4;
  private static final int MOST_PIECES = 32;

  /**
   * A piece of a curve stands for so many rows, so that the curve does not list the rare values.
   */
  private static final double FEWEST_ROWS = 5;

  private BinFit() {}

  /** Takes each value's rows. Unless the bins are given, a small table gets fewer. */
  static Bins of(NavigableMap<Double, Double> rows, int decimals, Optional<Integer> given) {
    int bins =
        given.orElse(
            Ints.constrainToRange(
                (int) Math.round(Math.sqrt(total(rows)) / 2), FEWEST_BINS, USUAL_BINS));
    List<NavigableMap<Double, Double>> states;
    if (rows.size() <= given.orElse(MOST_KEPT)) {
      states = runs(rows, 0, value -> true);
    } else {
      Set<Double> frequent = frequent(rows, bins);
      double rest = total(Maps.filterKeys(rows, value -> !frequent.contains(value)));
      states = runs(rows, rest / bins, frequent::contains);
    }
    return new Bins(
        step(rows.navigableKeySet(), decimals), states.stream().map(BinFit::curve).toList());
  }

  private static double total(Map<Double, Double> rows) {
    return rows.values().stream().reduce(0.0, Double::sum);
  }

  /** The values that would fill a bin of the rarer ones by themselves. */
  private static Set<Double> frequent(Map<Double, Double> rows, int bins) {
    Set<Double> frequent = new HashSet<>();
    double rest = total(rows);
    for (Map.Entry<Double, Double> value :
        rows.entrySet().stream()
            .sorted(Map.Entry.<Double, Double>comparingByValue().reversed())
            .limit(bins)
            .toList()) {
      if (value.getValue() < Math.max(FEWEST_ROWS, rest / bins)) {
        break;
      }
      frequent.add(value.getKey());
      rest -= value.getValue();
    }
    return frequent;
  }

  /** Consecutive values with about so many rows together, but for those that stand alone. */
  private static List<NavigableMap<Double, Double>> runs(
      NavigableMap<Double, Double> rows, double size, Predicate<Double> alone) {
    List<NavigableMap<Double, Double>> runs = new ArrayList<>();
    double taken = Double.POSITIVE_INFINITY;
    for (Map.Entry<Double, Double> value : rows.entrySet()) {
      boolean own = alone.test(value.getKey());
      if (own || taken + value.getValue() / 2 > size) {
        runs.add(new TreeMap<>());
        taken = 0;
      }
      runs.get(runs.size() - 1).put(value.getKey(), value.getValue());
      taken = own ? Double.POSITIVE_INFINITY : taken + value.getValue();
    }
    return runs;
  }

  private static List<Bins.Piece> curve(NavigableMap<Double, Double> rows) {
    double all = total(rows);
    double size = Math.max(FEWEST_ROWS, all / MOST_PIECES);
    List<NavigableMap<Double, Double>> pieces = new ArrayList<>();
    for (NavigableMap<Double, Double> run :
        runs(rows, size, value -> rows.getOrDefault(value, 0.0) >= size)) {
      if (!pieces.isEmpty()
          && Math.min(total(run), total(pieces.get(pieces.size() - 1))) < FEWEST_ROWS) {
        pieces.get(pieces.size() - 1).putAll(run);
      } else {
        pieces.add(run);
      }
    }
    return pieces.stream()
        .map(
            piece ->
                new Bins.Piece(
                    piece.firstKey(), piece.lastKey(), mean(piece), (float) (total(piece) / all)))
        .toList();
  }

  private static double mean(NavigableMap<Double, Double> rows) {
    double first = rows.firstKey();
    return first
        + rows.entrySet().stream()
                .map(value -> (value.getKey() - first) * value.getValue())
                .reduce(0.0, Double::sum)
            / total(rows);
  }

  /** The greatest common divisor of the values' differences. */
  private static double step(NavigableSet<Double> values, int decimals) {
    Function<Double, BigInteger> whole =
        value ->
            NumberStyle.shortest(value).setScale(decimals, RoundingMode.HALF_EVEN).unscaledValue();
    BigInteger first = whole.apply(values.first());
    BigInteger divisor = BigInteger.ZERO;
    for (Iterator<Double> rest = values.iterator();
        rest.hasNext() && !divisor.equals(BigInteger.ONE); ) {
      divisor = divisor.gcd(whole.apply(rest.next()).subtract(first));
    }
    return new BigDecimal(divisor.max(BigInteger.ONE), decimals).doubleValue();
  }
}
