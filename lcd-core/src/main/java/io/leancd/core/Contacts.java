package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.core.internal.infer.PairTerms;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How strongly an RBM couples each pair of columns. In a protein family, the strongest pairs of
 * sites touch in the folded protein. Columns and units count from 0, without a target. Immutable.
 */
public final class Contacts {
  /** Two columns, the lower first. */
  public record Pair(int first, int second, double score) {}

  private final PairTerms terms;
  private final double[][] scores;

  Contacts(PairTerms terms, double[][] scores) {
    this.terms = terms;
    this.scores = scores;
  }

  /**
   * The Frobenius norm of two columns' couplings, less the product of their mean norms over the
   * mean of all.
   */
  public double score(int column, int other) {
    return scores[column][other];
  }

  /**
   * The pairs whose numbers differ by at least {@code distance}, the best first.
   *
   * @param numbers each column's, such as its site in the alignment
   */
  public List<Pair> ranked(List<Integer> numbers, int distance) {
    if (numbers.size() != scores.length) {
      throw new BadInputException(
          "There are %d numbers for %d columns; give one for each."
              .formatted(numbers.size(), scores.length));
    }
    return IntStream.range(0, scores.length)
        .boxed()
        .flatMap(
            first ->
                IntStream.range(first + 1, scores.length)
                    .filter(
                        second -> Math.abs(numbers.get(second) - numbers.get(first)) >= distance)
                    .mapToObj(second -> new Pair(first, second, scores[first][second])))
        .sorted(Comparator.comparingDouble(pair -> -pair.score))
        .toList();
  }

  /** The visible units that have couplings: all but a target's. */
  public int units() {
    return terms.units();
  }

  /**
   * A visible unit's coupling with each of the {@link #units}: what the two add to a row's
   * log-probability together, to second order in the weights. They are zero within a column, and
   * sum to zero over a column's categories.
   */
  public double[] couplings(int unit) {
    return terms.of(unit);
  }
}
