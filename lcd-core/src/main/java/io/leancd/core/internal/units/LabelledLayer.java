package io.leancd.core.internal.units;

import com.google.common.primitives.Floats;
import io.leancd.api.Bits;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.random.Address;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Binary or Gaussian units, and after them the one-hot units of a target. */
final class LabelledLayer extends VisibleLayer {
  private final VisibleLayer inputs;
  private final VisibleLayer target;
  private final int first;
  private final float[] targetFields;
  private final Field unbiased;
  private final States drawn;

  LabelledLayer(Units units) {
    super(units);
    inputs = VisibleLayer.of(units.withoutClasses());
    target = VisibleLayer.of(Units.categorical(List.of(units.classes())));
    first = inputs.units().size();
    targetFields = new float[States.padded(units.classes())];
    unbiased = new Field(1, new float[targetFields.length]);
    drawn = target.newStates(1);
  }

  @Override
  public float weightDivisor(int unit) {
    return unit < first ? inputs.weightDivisor(unit) : 1;
  }

  @Override
  public double scale() {
    return inputs.scale();
  }

  @Override
  public double defaultRate(boolean adam, int hidden) {
    return inputs.defaultRate(adam, hidden);
  }

  @Override
  public String remedyForDivergence() {
    return inputs.remedyForDivergence();
  }

  @Override
  public int monitoredColumns() {
    return inputs.monitoredColumns();
  }

  @Override
  public boolean check(float[] cells, int row) {
    checkOneHot(cells, row, first);
    return super.check(cells, row);
  }

  @Override
  public boolean mutate(float[] reference, int[] off, int[] on) {
    if (!inputs.mutate(reference, off, on)) {
      return false;
    }
    int own = first + Floats.indexOf(ofTarget(reference), 1);
    for (int unit = first; unit < on.length; unit++) {
      off[unit] = own;
      on[unit] = unit;
    }
    return true;
  }

  /** The target's part of a row, padded. */
  private float[] ofTarget(float[] row) {
    float[] part = new float[targetFields.length];
    System.arraycopy(row, first, part, 0, units().classes());
    return part;
  }

  /**
   * Makes {@link #targetFields} inputs that, under {@link #unbiased}, act as these do under their
   * field.
   */
  private void takeFields(float[] sums, Field field, int chain) {
    for (int label = 0; label < units().classes(); label++) {
      targetFields[label] = field.gain() * sums[first + label] + field.bias(chain)[first + label];
    }
    unbiased.setTemperature(field.temperature());
  }

  @Override
  public void drawChain(float[] sums, Field field, long key, States to, int chain) {
    takeFields(sums, field, chain);
    target.drawChain(targetFields, unbiased, Address.with(key, -1), drawn, 0);
    int on = first + Bits.next(drawn.bits()[0], 0);
    if (to.isReal()) {
      Arrays.fill(to.values()[chain], 0);
      inputs.drawChain(sums, field, key, to, chain);
      to.values()[chain][on] = 1;
    } else {
      Arrays.fill(to.bits()[chain], 0);
      inputs.drawChain(sums, field, key, to, chain);
      Bits.set(to.bits()[chain], on);
    }
  }

  @Override
  public void mean(float[] sums, Field field, int chain, float[] out) {
    takeFields(sums, field, chain);
    inputs.mean(sums, field, chain, out);
    target.mean(targetFields, unbiased, 0, targetFields);
    System.arraycopy(targetFields, 0, out, first, units().classes());
  }

  @Override
  public void biasGiven(float[] sums, Field field, int chain, float[] out) {
    takeFields(sums, field, chain);
    inputs.biasGiven(sums, field, chain, out);
    System.arraycopy(targetFields, 0, out, first, units().classes());
  }

  @Override
  public void biasFor(double[] means, int rows, float[] out) {
    inputs.biasFor(Arrays.copyOf(means, first), rows, out);
    target.biasFor(Arrays.copyOfRange(means, first, means.length), rows, targetFields);
    System.arraycopy(targetFields, 0, out, first, units().classes());
  }

  @Override
  public double logWeight(States states, int chain, float[] bias) {
    if (!units().isContinuous()) {
      return super.logWeight(states, chain, bias);
    }
    double sum = inputs.logWeight(states, chain, bias);
    for (int unit = first; unit < units().size(); unit++) {
      sum += (double) states.values()[chain][unit] * bias[unit];
    }
    return sum;
  }

  @Override
  public double logPartition(float[] sums, Field field, int chain) {
    takeFields(sums, field, chain);
    return inputs.logPartition(sums, field, chain) + target.logPartition(targetFields, unbiased, 0);
  }

  @Override
  ToDoubleFunction<float[]> ofKnownCells(float[] bias) {
    ToDoubleFunction<float[]> ofInputs = inputs.ofKnownCells(bias);
    ToDoubleFunction<float[]> ofLabel = target.ofKnownCells(ofTarget(bias));
    return cells -> ofInputs.applyAsDouble(cells) + ofLabel.applyAsDouble(ofTarget(cells));
  }

  @Override
  public double surprise(VariedRow row, int column) {
    return column < first ? inputs.surprise(row, column) : super.surprise(row, column);
  }

  @Override
  void addOdds(VariedRow row, int column, LogSum odds) {
    if (column < first) {
      inputs.addOdds(row, column, odds);
    } else {
      CategoricalLayer.addOdds(row, first, units().size(), odds);
    }
  }
}
