package io.leancd.core.internal.likelihood;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * {@code Σ log P(column | the other columns)} of an RBM (Besag 1975). Each term compares the free
 * energy of the row with those of the rows that differ from it in that column. For one thread.
 */
public final class PseudoLikelihood {
  /** How many σ past a Gaussian unit's farthest possible mean its integral goes. */
  private static final int TAIL = 6;

  /** Past this many σ between its farthest means, a Gaussian column has the term NaN. */
  private static final int MOST_NODES = 10_000;

  private final Parameters parameters;
  private final FreeEnergy row;
  private final int[] starts;
  private final float[] without;
  private final float[] changed;
  private double ownLogPartition;

  private PseudoLikelihood(Parameters parameters) {
    this.parameters = parameters;
    this.row = new FreeEnergy(parameters);
    this.without = new float[parameters.hiddenBias().length];
    this.changed = new float[without.length];
    List<Integer> categories = parameters.visible().categories();
    this.starts = new int[categories.size() + 1];
    for (int column = 0; column < categories.size(); column++) {
      starts[column + 1] = starts[column] + categories.get(column);
    }
  }

  /** The variables of a layer: a categorical column counts once. */
  public static int columns(Units units) {
    return units.type() == Units.Type.CATEGORICAL ? units.categories().size() : units.size();
  }

  /**
   * Each row's pseudo-likelihood, or an unbiased estimate of it.
   *
   * @param visited about how many of a row's columns to take; all of them, or more, is exact
   * @param key decides which, if not all are taken
   */
  public static double[] ofRows(
      Parameters parameters, DataSet rows, int visited, long key, Sweep sweep) {
    int columns = columns(parameters.visible());
    int taken = Math.min(columns, visited);
    double cyclesPerUnit = 2.0 * parameters.hiddenBias().length + 400;
    return sweep.map(
        "pseudo-likelihood",
        rows.rows(),
        cyclesPerUnit * taken * parameters.visible().size() / columns
            + FreeEnergy.cyclesPerRow(parameters),
        () -> {
          PseudoLikelihood terms = new PseudoLikelihood(parameters);
          return index -> terms.of(rows, index, taken, Address.with(key, index));
        });
  }

  private double of(DataSet rows, int index, int taken, long key) {
    int columns = columns(parameters.visible());
    ownLogPartition = row.given(rows, index).hiddenLogPartition(row.hiddenInputs());
    if (taken == columns || parameters.visible().type() != Units.Type.BINARY) {
      return sampledSum(columns, taken, taken == columns ? 0 : key, this::logConditional);
    }
    // Most of a sparse row's sum comes from its few ones, which a blind sample would miss.
    long[] bits = new long[Bits.words(columns)];
    rows.copyBits(index, bits);
    BitSet rare = BitSet.valueOf(bits);
    if (rare.cardinality() > columns / 2) {
      rare.flip(0, columns);
    }
    int[] listed = rare.stream().toArray();
    return sampledSum(
            listed.length, Math.min(listed.length, taken), key, n -> logConditional(listed[n]))
        + sampledSum(columns, taken, key, column -> rare.get(column) ? 0 : logConditional(column));
  }

  /** Estimates a sum from evenly spaced terms, which begin at a place that the key decides. */
  private static double sampledSum(int terms, int taken, long key, IntToDoubleFunction term) {
    double sum = 0;
    for (long n = 0; n < taken; n++) {
      sum += term.applyAsDouble((int) (((key >>> 2) + n * terms / taken) % terms));
    }
    return taken == 0 ? 0 : sum * terms / taken;
  }

  /** Minus the log of the sum, over the column's values, of their odds against the row's own. */
  private double logConditional(int column) {
    LogSum odds = new LogSum();
    switch (parameters.visible().type()) {
      case BINARY -> addBinary(column, odds);
      case CATEGORICAL -> addCategorical(column, odds);
      case GAUSSIAN -> addGaussian(column, odds);
    }
    return -odds.value();
  }

  private void addBinary(int unit, LogSum odds) {
    float change = 1 - 2 * row.cell(unit);
    odds.add(0);
    odds.add(
        change * parameters.visibleBias()[unit] + hiddenGain(row.hiddenInputs(), unit, change));
  }

  private void addCategorical(int column, LogSum odds) {
    int own = starts[column];
    while (row.cell(own) == 0) {
      own++;
    }
    float[] bias = parameters.visibleBias();
    Kernels.FLOATS.multiplyAdd(
        -1, parameters.weights()[own], row.hiddenInputs(), without, without.length);
    for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
      odds.add(unit == own ? 0 : (double) bias[unit] - bias[own] + hiddenGain(without, unit, 1));
    }
  }

  /**
   * The conditional is a mixture of normals of deviation σ, which the trapezoid rule with a step of
   * σ integrates to within 1e-8.
   */
  private void addGaussian(int unit, LogSum odds) {
    double sigma = parameters.visible().sigma();
    double bias = parameters.visibleBias()[unit];
    double lowest = -TAIL * sigma;
    double highest = TAIL * sigma;
    for (float weight : parameters.weights()[unit]) {
      lowest += Math.min(weight, 0);
      highest += Math.max(weight, 0);
    }
    if (highest - lowest > MOST_NODES * sigma) {
      odds.add(Double.NaN);
      return;
    }
    double own = row.cell(unit) - bias;
    double logStep = StrictMath.log(sigma);
    for (double node = lowest; node <= highest; node += sigma) {
      odds.add(
          logStep
              + (own * own - node * node) / (2 * sigma * sigma)
              + hiddenGain(row.hiddenInputs(), unit, (float) (node - own)));
    }
  }

  /** What the hidden layer adds to the log odds, when a unit's state changes on top of inputs. */
  private double hiddenGain(float[] inputs, int unit, float change) {
    Kernels.FLOATS.multiplyAdd(change, parameters.weights()[unit], inputs, changed, changed.length);
    return row.hiddenLogPartition(changed) - ownLogPartition;
  }
}
