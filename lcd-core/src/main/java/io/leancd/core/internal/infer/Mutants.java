package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.CheckedData;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.likelihood.FreeEnergy;
import io.leancd.core.internal.likelihood.Sweep;
import java.util.Arrays;
import java.util.stream.IntStream;

/** For each visible unit, the reference with that unit flipped, or made its column's state. */
public final class Mutants implements DataSet {
  private static final int NONE = -1;

  private final float[] reference;

  /** For each mutant, the unit that it turns off, and then the one that it turns on. */
  private final int[] off;

  private final int[] on;

  public Mutants(float[] reference, Units units) {
    DataSet row = DataSet.of(reference);
    CheckedData.requireFit(row, units, false);
    if (units.type() == Units.Type.GAUSSIAN || !row.isBinary()) {
      throw new BadInputException(
          "Only rows of 0 and 1 or of categories have single mutants; score the rows that you want"
              + " to compare.");
    }
    this.reference = reference.clone();
    off =
        IntStream.range(0, reference.length)
            .map(unit -> reference[unit] == 1 ? unit : NONE)
            .toArray();
    on =
        IntStream.range(0, reference.length)
            .map(unit -> reference[unit] == 1 ? NONE : unit)
            .toArray();
    int first = 0;
    for (int states : units.categories()) {
      int own = first;
      while (reference[own] != 1) {
        own++;
      }
      Arrays.fill(off, first, first + states, own);
      on[own] = own;
      first += states;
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
          float[] inputs = energy.hiddenInputs();
          double ofReference = energy.visibleLogWeight();
          float[] changed = new float[inputs.length];
          return mutant -> {
            System.arraycopy(inputs, 0, changed, 0, changed.length);
            double logWeight =
                ofReference
                    + add(-1, off[mutant], parameters, changed)
                    + add(1, on[mutant], parameters, changed);
            return 0 - logWeight - energy.hiddenLogPartition(changed);
          };
        });
  }

  /** Adds a unit's weights to the inputs, and returns its bias, both with a sign. */
  private static double add(int sign, int unit, Parameters parameters, float[] inputs) {
    if (unit == NONE) {
      return 0;
    }
    Kernels.FLOATS.multiplyAdd(sign, parameters.weights()[unit], inputs, inputs, inputs.length);
    return sign * (double) parameters.visibleBias()[unit];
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
