package io.leancd.core.internal.likelihood;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Field;
import io.leancd.core.internal.engine.Layer;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * {@code F(v) = −log Σ_h exp(−E(v, h))}, and the hidden layer given {@code v}, from the master
 * weights. A row's results depend neither on other rows nor on how it is stored, and its zeros cost
 * next to nothing. An instance serves one thread, and holds the row that it was last given.
 */
public final class FreeEnergy {
  private final Parameters parameters;
  private final Layer visibleLayer;
  private final Layer hiddenLayer;
  private final Field hiddenField;
  private final float[] inputs;
  private States states;
  private int chain;
  private @Nullable States buffer;

  /** Keeps the live parameters. */
  public FreeEnergy(Parameters parameters) {
    this(parameters, 1);
  }

  /** The same with a factor on the hidden input, such as a deep Boltzmann machine's doubling. */
  public FreeEnergy(Parameters parameters, float upwardGain) {
    this.parameters = parameters;
    this.visibleLayer = Layer.of(parameters.visible());
    this.hiddenLayer = Layer.of(Units.binary(parameters.hiddenSize()));
    this.hiddenField = new Field(upwardGain * parameters.coupling(), parameters.hiddenBias());
    this.inputs = new float[parameters.hiddenBias().length];
    this.states = visibleLayer.newStates(1);
  }

  /** The free energy of each row. */
  public static double[] ofRows(Parameters parameters, DataSet data, Sweep sweep) {
    return sweep.map(
        "free energies",
        data.rows(),
        cyclesPerRow(parameters),
        () -> {
          FreeEnergy energy = new FreeEnergy(parameters);
          return row -> energy.given(data, row).value();
        });
  }

  /** Rough processor cycles for a row with no zeros. */
  public static double cyclesPerRow(Parameters parameters) {
    return (double) parameters.visible().size() * parameters.hiddenBias().length / Kernels.lanes()
        + 500;
  }

  /** Takes a row of data. Returns this. */
  public FreeEnergy given(DataSet data, int row) {
    boolean real = !data.isBinary() || parameters.visible().type() == Units.Type.GAUSSIAN;
    if (buffer == null || buffer.isReal() != real) {
      buffer = real ? States.real(1, data.columns()) : States.binary(1, data.columns());
    }
    copyRow(data, row, buffer, 0);
    return given(buffer, 0);
  }

  /** Makes a row of data the states of a chain, which must be real unless the data are binary. */
  public static void copyRow(DataSet data, int row, States into, int chain) {
    if (into.isReal()) {
      data.copyValues(row, into.values()[chain]);
    } else {
      data.copyBits(row, into.bits()[chain]);
    }
  }

  /** Takes a chain's visible states, which are real if the units are Gaussian. Returns this. */
  public FreeEnergy given(States visible, int visibleChain) {
    states = visible;
    chain = visibleChain;
    Arrays.fill(inputs, 0);
    if (states.isReal()) {
      float[] values = states.values()[chain];
      for (int unit = 0; unit < states.units(); unit++) {
        if (values[unit] != 0) {
          add(unit, values[unit]);
        }
      }
    } else {
      long[] bits = states.bits()[chain];
      for (int index = 0; index < bits.length; index++) {
        for (long word = bits[index]; word != 0; word &= word - 1) {
          add(index * Long.SIZE + Long.numberOfTrailingZeros(word), 1);
        }
      }
    }
    return this;
  }

  private void add(int unit, float value) {
    Kernels.FLOATS.multiplyAdd(value, parameters.weights()[unit], inputs, inputs, inputs.length);
  }

  /** The row's free energy. */
  public double value() {
    // Subtracting from zero never gives minus zero.
    return 0 - visibleLogWeight() - hiddenLogPartition(inputs);
  }

  /** Minus the energy that the row has by itself: {@code a·v}, or {@code −|v − a|² / 2σ²}. */
  public double visibleLogWeight() {
    return visibleLayer.logWeight(states, chain, parameters.visibleBias());
  }

  /** {@code Σ softplus(b + inputs / σ²)}, for this row's inputs or those of a changed row. */
  public double hiddenLogPartition(float[] hiddenInputs) {
    return hiddenLayer.logPartition(hiddenInputs, hiddenField, 0);
  }

  /** The row's padded {@code vW}, without biases or gain, valid until the next row. */
  public float[] hiddenInputs() {
    return inputs;
  }

  /** Writes {@code P(h = 1 | v)} into a padded array, whose padding is left undefined. */
  public void hiddenProbabilities(float[] out) {
    hiddenLayer.mean(inputs, hiddenField, 0, out);
  }

  /** One cell of the row. */
  public float cell(int unit) {
    if (states.isReal()) {
      return states.values()[chain][unit];
    }
    return Bits.get(states.bits()[chain], unit) ? 1 : 0;
  }
}
