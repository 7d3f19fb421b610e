package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Work;
import io.leancd.core.internal.kernel.FloatMatrix;
import io.leancd.core.internal.kernel.KernelCosts;
import io.leancd.core.internal.kernel.PackedMatrix;

/** Finds the inputs of chosen outputs one by one, or all of a chain's where that is faster. */
final class ChosenOutputs {
  private final Weights.Direction weights;
  private final Projection projection;
  private final int[] masks;

  // The chains that are done whole, gathered so that they share each load of the weights.
  private final States whole;
  private final int[][] wholeSums;
  private final float[][] wholeValues;
  private final float[][] wholeInputs;

  ChosenOutputs(Weights.Direction weights, Projection projection) {
    this.weights = weights;
    this.projection = projection;
    masks = weights.opposite().packed().newMasks();
    whole = States.binary(projection.capacity(), weights.inputs());
    wholeSums = new int[projection.capacity()][];
    wholeValues = new float[projection.capacity()][];
    wholeInputs = new float[projection.capacity()][];
  }

  void denseSums(States states, long[][] chosen, int[][] sums) {
    int gathered = 0;
    for (int chain = 0; chain < states.chains(); chain++) {
      long[] bits = states.bits()[chain];
      int count = Bits.count(chosen[chain]);
      if (isFasterWhole(count, false)) {
        System.arraycopy(bits, 0, whole.bits()[gathered], 0, bits.length);
        wholeSums[gathered++] = sums[chain];
      } else if (count > 0) {
        weights.opposite().packed().sumRows(chosen[chain], bits, masks, sums[chain]);
        count((long) count * weights.inputs());
      }
    }
    whole.resize(gathered);
    projection.denseSums(whole, wholeSums);
  }

  void product(States states, long[][] chosen, float[][] inputs) {
    FloatMatrix matrix = weights.floats();
    int gathered = 0;
    for (int chain = 0; chain < states.chains(); chain++) {
      int count = Bits.count(chosen[chain]);
      if (isFasterWhole(count, true)) {
        wholeValues[gathered] = states.values()[chain];
        wholeInputs[gathered++] = inputs[chain];
      } else {
        for (int j = Bits.next(chosen[chain], 0); j >= 0; j = Bits.next(chosen[chain], j + 1)) {
          inputs[chain][j] = matrix.product(states.values()[chain], weights.inputs(), j);
        }
        count((long) count * weights.inputs());
      }
    }
    matrix.product(wholeValues, gathered, weights.inputs(), wholeInputs);
    count((long) gathered * weights.inputs() * weights.outputs());
  }

  void addRows(long[] added, long[] subtracted, long[] chosen, int[] sums) {
    PackedMatrix transpose = weights.opposite().packed();
    for (int j = Bits.next(chosen, 0); j >= 0; j = Bits.next(chosen, j + 1)) {
      sums[j] += transpose.sumColumns(j, added) - transpose.sumColumns(j, subtracted);
    }
    count((long) Bits.count(chosen) * (Bits.count(added) + Bits.count(subtracted)));
  }

  private boolean isFasterWhole(int chosen, boolean real) {
    return KernelCosts.chosen(chosen, weights.inputs(), real)
        > KernelCosts.dense(weights.inputs(), weights.outputs(), real);
  }

  private void count(long multiplyAdds) {
    projection.work().add(Work.Count.MULTIPLY_ADDS, multiplyAdds);
  }
}
