package io.leancd.core.internal.units;

import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.random.Address;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Units that are normal, with the field as their mean and a variance of σ² times the temperature.
 */
class GaussianLayer extends VisibleLayer {
  /** How many σ past a unit's farthest possible mean the integral of its conditional goes. */
  private static final int TAIL = 6;

  /** Past this many σ between its farthest means, a column's conditional is NaN. */
  private static final int MOST_NODES = 10_000;

  private final double variance;
  private final double logVolume;
  private final float coupling;

  GaussianLayer(Units units) {
    super(units);
    variance = units.sigma() * units.sigma();
    logVolume = units.size() * StrictMath.log(2 * Math.PI * variance) / 2;
    coupling = (float) (1 / variance);
  }

  @Override
  Map<String, String> details() {
    return Map.of(TrainingSettings.SIGMA.key(), Double.toString(units().sigma()));
  }

  @Override
  public float coupling() {
    return coupling;
  }

  @Override
  public double scale() {
    return units().sigma();
  }

  /**
   * The means are unbounded, so hidden units that move together overshoot: faces and digits
   * diverged from about 20 σ² over the number of hidden units.
   */
  @Override
  public double defaultRate(boolean adam, int hidden) {
    return adam ? 0.0005 : Math.min(0.02, 3.0 / hidden) * Math.min(1, variance);
  }

  @Override
  public String remedyForDivergence() {
    return "Try a tenth of the rate, and standardise the data if they are not.";
  }

  @Override
  public void drawChain(float[] inputs, Field field, long key, States to, int chain) {
    float[] values = to.values()[chain];
    float deviation = (float) (units().sigma() * Math.sqrt(field.temperature()));
    float[] noise = scratch();
    Address.normals(key, noise);
    field.of(chain, inputs, values);
    Kernels.FLOATS.multiplyAdd(deviation, noise, values, values, values.length);
    Arrays.fill(values, units().size(), values.length, 0);
  }

  @Override
  public void mean(float[] inputs, Field field, int chain, float[] out) {
    field.of(chain, inputs, out);
  }

  @Override
  public void biasFor(double[] means, int rows, float[] out) {
    for (int unit = 0; unit < means.length; unit++) {
      out[unit] = (float) means[unit];
    }
  }

  @Override
  public double logWeight(States states, int chain, float[] bias) {
    float[] values = states.values()[chain];
    double squares = 0;
    for (int unit = 0; unit < units().size(); unit++) {
      double distance = (double) values[unit] - bias[unit];
      squares += distance * distance;
    }
    return -squares / (2 * variance);
  }

  @Override
  public double logPartition(float[] inputs, Field field, int chain) {
    float[] bias = field.bias(chain);
    double sum = 0;
    for (int unit = 0; unit < units().size(); unit++) {
      double shift = (double) field.gain() * inputs[unit];
      sum += shift * (bias[unit] + shift / 2);
    }
    return logVolume(field) + sum / (variance * field.temperature());
  }

  /** That of units without any input. Of several σ, the geometric mean decides it. */
  final double logVolume(Field field) {
    double temperature = field.temperature();
    return logVolume + (temperature == 1 ? 0 : units().size() * StrictMath.log(temperature) / 2);
  }

  /**
   * The conditional is a mixture of normals of deviation σ, which the trapezoid rule with a step of
   * σ integrates to within 1e-8.
   */
  @Override
  void addOdds(VariedRow row, int unit, LogSum odds) {
    double sigma = units().sigma(unit);
    double lowest = -TAIL * sigma;
    double highest = TAIL * sigma;
    for (float weight : row.weights(unit)) {
      lowest += Math.min(weight, 0) * weightDivisor(unit);
      highest += Math.max(weight, 0) * weightDivisor(unit);
    }
    if (highest - lowest > MOST_NODES * sigma) {
      odds.add(Double.NaN);
      return;
    }
    double own = (double) row.cell(unit) - row.bias(unit);
    double logStep = StrictMath.log(sigma);
    for (double node = lowest; node <= highest; node += sigma) {
      odds.add(
          logStep
              + (own * own - node * node) / (2 * sigma * sigma)
              + row.gain(VariedRow.NONE, unit, (float) (node - own)));
    }
  }

  @Override
  public double surprise(VariedRow row, int unit) {
    // The odds are those of steps of σ, and the row's own value need not be on one.
    return Math.max(0, super.surprise(row, unit) - StrictMath.log(units().sigma(unit)));
  }

  @Override
  ToDoubleFunction<float[]> ofKnownCells(float[] bias) {
    double[] logVolumes =
        IntStream.range(0, units().size())
            .mapToDouble(unit -> StrictMath.log(Math.sqrt(2 * Math.PI) * units().sigma(unit)))
            .toArray();
    return cells -> {
      double sum = 0;
      for (int unit = 0; unit < logVolumes.length; unit++) {
        double distance = ((double) cells[unit] - bias[unit]) / units().sigma(unit);
        sum -= Double.isNaN(distance) ? 0 : distance * distance / 2 + logVolumes[unit];
      }
      return sum;
    };
  }
}
