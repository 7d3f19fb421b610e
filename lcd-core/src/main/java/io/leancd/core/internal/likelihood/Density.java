package io.leancd.core.internal.likelihood;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.threads.Sweep;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

/** A model's distribution over rows: {@code log P(v) = logWeight(v) − log Z}, or at least that. */
public interface Density {
  /**
   * Each row's unnormalised log-probability, or a lower bound on it.
   *
   * @param margin if they are estimated from draws, how far a 95% interval reaches from their mean
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record LogWeights(double[] values, OptionalDouble margin) {
    public static LogWeights exact(double[] values) {
      return new LogWeights(values, OptionalDouble.empty());
    }
  }

  LogWeights logWeights(DataSet rows, Sweep sweep);

  /** Minus the log-weights. */
  default double[] freeEnergies(DataSet rows, Sweep sweep) {
    double[] values = logWeights(rows, sweep).values();
    Arrays.setAll(values, row -> -values[row]);
    return values;
  }

  default double[] freeEnergiesOf(Mutants mutants, Sweep sweep) {
    return freeEnergies(mutants, sweep);
  }

  /** Only where the conditionals of the visible units are tractable. */
  default Optional<PseudoLikelihood> pseudoLikelihood() {
    return Optional.empty();
  }

  /** Whether {@link #exactLogZ} is within reach. */
  boolean isEnumerable();

  Figure exactLogZ(Sweep sweep);

  /**
   * The way to this distribution from one whose log Z is known.
   *
   * @param rows typical visible rows, if any are at hand: for base rates, or to anneal back from
   */
  Annealing.Path path(Optional<DataSet> rows, Sweep sweep);

  /** Whether {@link #logWeights} are variational bounds. */
  boolean isBound();

  /** Whether checked rows are states of the units, and not probabilities of such states. */
  static boolean areStates(DataSet checked, Units units) {
    return units.isContinuous() || Gaps.areAmongBits(checked);
  }

  /** Refuses fractional cells under binary units, which give them no probability. */
  static void requireStates(DataSet rows, Units units) {
    if (areStates(rows, units)) {
      return;
    }
    float[] values = new float[rows.columns()];
    for (int row = 0; row < rows.rows(); row++) {
      rows.copyValues(row, values);
      for (int column = 0; column < values.length && rows.weight(row) > 0; column++) {
        if (values[column] > 0 && values[column] < 1) {
          throw new BadInputException(
              "Row %d, column %d is %s, but binary units give a likelihood only to 0 and 1; binarise the data (`data.binarize=threshold` or sample)."
                  .formatted(row + 1, column + 1, values[column]));
        }
      }
    }
  }
}
