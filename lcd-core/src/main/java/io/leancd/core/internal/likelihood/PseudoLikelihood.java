package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.VisibleLayer;

/**
 * {@code Σ log P(column | the other columns)} of an RBM (Besag 1975). Each term compares the free
 * energy of the row with those of the rows that differ from it in that column. A gap has no term,
 * and stands at its mean.
 */
public record PseudoLikelihood(Parameters parameters) {
  /**
   * Each row's pseudo-likelihood, or an unbiased estimate of it.
   *
   * @param visited about how many of a row's columns to take; all of them, or more, is exact
   * @param key decides which, if not all are taken
   */
  public double[] ofRows(DataSet rows, int visited, long key, Sweep sweep) {
    Units units = parameters.visible();
    int taken = Math.min(units.columns(), visited);
    double cyclesPerUnit = 2.0 * parameters.hiddenBias().length + 400;
    return sweep.map(
        "pseudo-likelihood",
        rows.rows(),
        cyclesPerUnit * taken * units.size() / units.columns()
            + FreeEnergy.cyclesPerRow(parameters),
        () -> {
          VisibleLayer layer = VisibleLayer.of(units);
          FreeEnergy row = new FreeEnergy(parameters);
          return index ->
              layer.pseudoLikelihood(row.givenKnown(rows, index), taken, Address.with(key, index));
        });
  }
}
