package io.leancd.core.internal.units;

import io.leancd.api.Bits;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.kernel.Softplus;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ToDoubleFunction;

/** Units that are 1 with probability {@code sigmoid(field)}. */
final class BinaryLayer extends VisibleLayer {

  private final Softplus softplus = new Softplus();

  BinaryLayer(Units units) {
    super(units);
  }

  @Override
  public boolean isFreeBits() {
    return true;
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    float[] thresholds = scratch();
    field.thresholds(chain, key, thresholds);
    Kernels.DRAWS.exceed(inputs, thresholds, to.bits()[chain], thresholds.length);
    Bits.trim(to.bits()[chain], units().size());
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    float coldness = 1 / field.temperature();
    float[] bias = field.bias(chain);
    if (coldness != 1) {
      float[] scaled = scratch();
      for (int unit = 0; unit < scaled.length; unit++) {
        scaled[unit] = coldness * bias[unit];
      }
      bias = scaled;
    }
    Kernels.DRAWS.sigmoid(
        coldness * field.gain(), inputs, bias, out, States.padded(units().size()));
  }

  /** A pseudo-count of one for each state keeps a constant column's bias finite. */
  @Override
  public void biasFor(double[] means, int rows, float[] out) {
    for (int unit = 0; unit < means.length; unit++) {
      out[unit] = (float) StrictMath.log((means[unit] * rows + 1) / ((1 - means[unit]) * rows + 1));
    }
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    float[] fields = scratch();
    field.tempered(chain, inputs, fields);
    return softplus.sum(fields, units().size());
  }

  @Override
  public boolean mutate(float[] reference, int[] off, int[] on) {
    Arrays.setAll(off, unit -> reference[unit] == 1 ? unit : VariedRow.NONE);
    Arrays.setAll(on, unit -> reference[unit] == 1 ? VariedRow.NONE : unit);
    return true;
  }

  /** Most of a sparse row's sum comes from its few ones, which a blind sample would miss. */
  @Override
  public double pseudoLikelihood(VariedRow row, int taken, long key) {
    int columns = units().size();
    if (taken == columns) {
      return super.pseudoLikelihood(row, taken, key);
    }
    BitSet rare = new BitSet(columns);
    for (int unit = 0; unit < columns; unit++) {
      rare.set(unit, row.cell(unit) == 1);
    }
    if (rare.cardinality() > columns / 2) {
      rare.flip(0, columns);
    }
    int[] listed = rare.stream().toArray();
    return sampledSum(
            listed.length, Math.min(listed.length, taken), key, n -> logConditional(row, listed[n]))
        + sampledSum(
            columns, taken, key, column -> rare.get(column) ? 0 : logConditional(row, column));
  }

  /** Each has only one other value to try. */
  @Override
  public int monitoredColumns() {
    return 8;
  }

  @Override
  void addOdds(VariedRow row, int unit, LogSum odds) {
    float change = 1 - 2 * row.cell(unit);
    odds.add(0);
    odds.add(change * row.bias(unit) + row.gain(VariedRow.NONE, unit, change));
  }

  @Override
  ToDoubleFunction<float[]> ofKnownCells(float[] bias) {
    float[] offsets = new float[units().size()];
    for (int unit = 0; unit < offsets.length; unit++) {
      offsets[unit] = (float) -LogSum.of(0, bias[unit]);
    }
    return linear(bias, offsets);
  }
}
