package io.leancd.core.internal.likelihood;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.VariedRow;
import io.leancd.core.internal.units.VisibleLayer;
import org.jspecify.annotations.Nullable;

/**
 * {@code F(v) = −log Σ_h exp(−E(v, h))}, from the master weights. A row's results depend neither on
 * other rows nor on how it is stored, and its zeros cost next to nothing. An instance serves one
 * thread, and holds the row that it was last given.
 */
public final class FreeEnergy implements VariedRow {
  private final Parameters parameters;
  private final VisibleLayer visibleLayer;
  private final HiddenLayer hiddenLayer;
  private final Field hiddenField;
  private final float[] inputs;
  private States states;
  private int chain;
  private @Nullable States buffer;
  private float @Nullable [] changed;
  private double logPartition = Double.NaN;
  private float @Nullable [] withGaps;

  /** Keeps the live parameters. */
  public FreeEnergy(Parameters parameters) {

    this.parameters = parameters;
    this.visibleLayer = VisibleLayer.of(parameters.visible());
    this.hiddenLayer = parameters.hiddenLayer();
    this.hiddenField = new Field(parameters.coupling(), parameters.hiddenBias());
    this.inputs = new float[parameters.hiddenBias().length];
    this.states = visibleLayer.newStates(0);
  }

  /** Rough processor cycles for a row with no zeros. */
  public static double cyclesPerRow(Parameters parameters) {
    return (double) parameters.visible().size() * parameters.hiddenBias().length / Kernels.lanes()
        + 500;
  }

  /** Takes a row of data, with each gap at its mean given the known cells. Returns this. */
  public FreeEnergy givenKnown(DataSet data, int row) {
    float[] cells = Gaps.cells(data, row);
    if (!Gaps.in(cells)) {
      return given(data, row);
    }
    States filled = States.real(1, cells.length);
    System.arraycopy(
        Conditional.atMeans(parameters, cells), 0, filled.values()[0], 0, cells.length);
    given(filled, 0);
    withGaps = cells;
    return this;
  }

  @Override
  public boolean isKnown(int unit) {
    return withGaps == null || !Float.isNaN(withGaps[unit]);
  }

  /** Takes a row of data without gaps. Returns this. */
  public FreeEnergy given(DataSet data, int row) {
    if (buffer == null || !(buffer.isReal() || data.isBinary())) {
      buffer = visibleLayer.newStates(1, data.isBinary());
    }
    ChainStates.read(data, row, buffer, 0);
    return given(buffer, 0);
  }

  /** Takes a chain's visible states, which are real if the units are Gaussian. Returns this. */
  public FreeEnergy given(States visible, int visibleChain) {
    states = visible;
    chain = visibleChain;
    withGaps = null;
    logPartition = Double.NaN;
    parameters.hiddenInputs(states, chain, inputs);
    return this;
  }

  /** The row's free energy. */
  public double value() {
    // Subtracting from zero never gives minus zero.
    return 0 - visibleLogWeight() - hiddenLogPartition();
  }

  /** Minus the energy that the row has by itself: {@code a·v}, or {@code −|v − a|² / 2σ²}. */
  double visibleLogWeight() {
    return visibleLayer.logWeight(states, chain, parameters.visibleBias());
  }

  private double hiddenLogPartition() {
    if (Double.isNaN(logPartition)) {
      logPartition = hiddenLayer.logPartition(inputs, hiddenField, 0);
    }
    return logPartition;
  }

  /**
   * The hidden layer summed out, if one unit goes from 1 to 0 and another changes. Either may be
   * {@link #NONE}.
   */
  double hiddenLogPartition(int off, int unit, float change) {
    if (changed == null) {
      changed = new float[inputs.length];
    }
    float[] sums = inputs;
    if (off != NONE) {
      Kernels.FLOATS.multiplyAdd(-1, weights(off), sums, changed, sums.length);
      sums = changed;
    }
    if (unit != NONE) {
      Kernels.FLOATS.multiplyAdd(change, weights(unit), sums, changed, sums.length);
      sums = changed;
    }
    return hiddenLayer.logPartition(sums, hiddenField, 0);
  }

  @Override
  public double gain(int off, int unit, float change) {
    return hiddenLogPartition(off, unit, change) - hiddenLogPartition();
  }

  @Override
  public float bias(int unit) {
    return parameters.visibleBias()[unit];
  }

  @Override
  public float[] weights(int unit) {
    return parameters.weights()[unit];
  }

  /** The row's padded {@code vW}, without biases or gain, valid until the next row. */
  public float[] hiddenInputs() {
    return inputs;
  }

  @Override
  public float cell(int unit) {
    if (states.isReal()) {
      return states.values()[chain][unit];
    }
    return Bits.get(states.bits()[chain], unit) ? 1 : 0;
  }
}
