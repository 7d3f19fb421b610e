package io.leancd.core.internal.units;

import com.google.common.base.Joiner;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.LogSum;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Columns of units of which exactly one is on, by the softmax of their fields. */
final class CategoricalLayer extends VisibleLayer {
  /** Sums of exponentials in this range lost nothing to the limits of the exp kernel. */
  private static final float SMALLEST_SAFE_TOTAL = 1e-17f;

  private static final float LARGEST_SAFE_TOTAL = 1e25f;

  /** Column c has the units from {@code starts[c]} up to {@code starts[c + 1]}. */
  private final int[] starts;

  private float[] uniforms = {};
  private float[] odds = {};
  private float[] cumulative = {};

  CategoricalLayer(Units units) {
    super(units);
    starts = IntStream.rangeClosed(0, units.columns()).map(units::firstUnit).toArray();
  }

  private int states(int column) {
    return starts[column + 1] - starts[column];
  }

  @Override
  Map<String, String> details() {
    return Map.of(UnitTypes.CATEGORIES.key(), Joiner.on(',').join(units().categories()));
  }

  @Override
  public boolean check(float[] cells, int row) {
    boolean binary = super.check(cells, row);
    for (int column = 0; column + 1 < starts.length; column++) {
      checkOneHot(cells, row, column);
    }
    return binary;
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    accumulate(inputs, field, chain);
    long[] bits = to.bits()[chain];
    Arrays.fill(bits, 0);
    Kernels.DRAWS.uniforms(key, uniforms, uniforms.length);
    Kernels.DRAWS.choose(cumulative, starts, uniforms, bits);
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    accumulate(inputs, field, chain);
    for (int column = 0; column + 1 < starts.length; column++) {
      for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
        out[unit] = odds[unit] / cumulative[starts[column + 1] - 1];
      }
    }
  }

  /**
   * Fills the odds and their running sums. Finding each column's largest field is rarely needed.
   *
   * @return what was taken off the columns' fields, in all
   */
  private double accumulate(float[] inputs, Field field, int chain) {
    if (odds.length == 0) {
      odds = scratch();
      cumulative = new float[States.padded(odds.length + 1)];
      uniforms = new float[States.padded(starts.length - 1)];
    }
    field.tempered(chain, inputs, odds);
    if (exponentiate()) {
      return 0;
    }
    field.tempered(chain, inputs, odds);
    double subtracted = subtractLargest();
    exponentiate();
    return subtracted;
  }

  private boolean exponentiate() {
    Kernels.DRAWS.exp(odds, odds.length);
    boolean safe = true;
    for (int column = 0; column + 1 < starts.length; column++) {
      float total = 0;
      for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
        total += odds[unit];
        cumulative[unit] = total;
      }
      safe &= total > SMALLEST_SAFE_TOTAL && total < LARGEST_SAFE_TOTAL;
    }
    return safe;
  }

  private double subtractLargest() {
    double subtracted = 0;
    for (int column = 0; column + 1 < starts.length; column++) {
      float largest = Float.NEGATIVE_INFINITY;
      for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
        largest = Math.max(largest, odds[unit]);
      }
      for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
        odds[unit] -= largest;
      }
      subtracted += largest;
    }
    return subtracted;
  }

  /** One pseudo-row, spread over a column's states, keeps an unseen state's bias finite. */
  @Override
  public void biasFor(double[] means, int rows, float[] out) {
    for (int column = 0; column + 1 < starts.length; column++) {
      double share = 1.0 / states(column);
      for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
        out[unit] = (float) StrictMath.log((means[unit] * rows + share) / (rows + 1) / share);
      }
    }
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    double log = accumulate(inputs, field, chain);
    double product = 1;
    for (int column = 1; column < starts.length; column++) {
      product *= cumulative[starts[column] - 1];
      if (product > 1e250 || product < 1e-250) {
        log += StrictMath.log(product);
        product = 1;
      }
    }
    return log + StrictMath.log(product);
  }

  @Override
  public boolean mutate(float[] reference, int[] off, int[] on) {
    Arrays.setAll(on, unit -> unit);
    for (int column = 0; column + 1 < starts.length; column++) {
      Arrays.fill(
          off,
          starts[column],
          starts[column + 1],
          unitOn(starts[column], starts[column + 1], unit -> reference[unit] == 1));
    }
    return true;
  }

  @Override
  void addOdds(VariedRow row, int column, LogSum logOdds) {
    addOdds(row, starts[column], starts[column + 1], logOdds);
  }

  /** For the one-hot column whose units are {@code from} up to {@code to}. */
  static void addOdds(VariedRow row, int from, int to, LogSum logOdds) {
    int own = unitOn(from, to, unit -> row.cell(unit) != 0);
    for (int unit = from; unit < to; unit++) {
      logOdds.add(
          unit == own ? 0 : (double) row.bias(unit) - row.bias(own) + row.gain(own, unit, 1));
    }
  }

  private static int unitOn(int from, int to, IntPredicate isOn) {
    return IntStream.range(from, to).filter(isOn).findFirst().orElseThrow();
  }

  @Override
  ToDoubleFunction<float[]> ofKnownCells(float[] bias) {
    float[] offsets = new float[units().size()];
    for (int column = 0; column + 1 < starts.length; column++) {
      offsets[starts[column]] =
          (float)
              -LogSum.of(
                  IntStream.range(starts[column], starts[column + 1])
                      .mapToDouble(unit -> bias[unit])
                      .toArray());
    }
    return linear(bias, offsets);
  }
}
