package io.leancd.core.internal.likelihood;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.VariedRow;
import io.leancd.core.internal.units.VisibleLayer;

/** For each visible unit, the reference with that unit flipped, or made its column's state. */
public final class Mutants implements DataSet {
  private static final int NONE = VariedRow.NONE;

  private final float[] reference;

  /** For each mutant, the unit that it turns off, and then the one that it turns on. */
  private final int[] off;

  private final int[] on;

  public Mutants(float[] reference, VisibleLayer layer) {
    DataSet row = DataSet.of(reference);
    CheckedData.requireFit(row, layer);
    this.reference = reference.clone();
    off = new int[reference.length];
    on = new int[reference.length];
    if (!row.isBinary() || !layer.mutate(reference, off, on)) {
      throw new BadInputException(
          "Only rows of 0 and 1 or of categories, without gaps, have single mutants; score the rows"
              + " that you want to compare.");
    }
  }

  /**
   * Each mutant's free energy under an RBM, from the reference's inputs and two rows of weights.
   */
  double[] freeEnergies(Parameters parameters, Sweep sweep) {
    DataSet row = DataSet.of(reference);
    return sweep.map(
        "free energies",
        rows(),
        4.0 * parameters.hiddenSize() + 500,
        () -> {
          FreeEnergy energy = new FreeEnergy(parameters).given(row, 0);
          double ofReference = energy.visibleLogWeight();
          return mutant -> {
            double logWeight = ofReference - bias(energy, off[mutant]) + bias(energy, on[mutant]);
            return 0 - logWeight - energy.hiddenLogPartition(off[mutant], on[mutant], 1);
          };
        });
  }

  private static double bias(VariedRow row, int unit) {
    return unit == NONE ? 0 : row.bias(unit);
  }

  @Override
  public int rows() {
    return reference.length;
  }

  @Override
  public int columns() {
    return reference.length;
  }

  @Override
  public boolean isBinary() {
    return true;
  }

  @Override
  public void copyValues(int row, float[] into) {
    System.arraycopy(reference, 0, into, 0, reference.length);
    if (off[row] != NONE) {
      into[off[row]] = 0;
    }
    if (on[row] != NONE) {
      into[on[row]] = 1;
    }
  }
}
