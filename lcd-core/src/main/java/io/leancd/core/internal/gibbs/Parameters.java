package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.HiddenType;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.HiddenMoments;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** An RBM's master parameters while they are in use: mutable, with rows padded by zeros. */
public final class Parameters {
  private final Units visible;
  private final Units hidden;
  private final HiddenType hiddenType;
  private final float coupling;
  private final float[][] weights;
  private final float[] visibleBias;
  private final float[] hiddenBias;
  private final float[][] potential;

  /** Zeros, and a γ of 1. */
  public Parameters(Units visible, HiddenType hiddenType, int hidden) {
    this(visible, hiddenType, hidden, new float[visible.size()][States.padded(hidden)]);
  }

  private Parameters(Units visible, HiddenType hiddenType, int size, float[][] weights) {
    this.visible = visible;
    this.hiddenType = hiddenType;
    this.hidden = hiddenType.units(size);
    this.coupling = VisibleLayer.of(visible).coupling();
    this.weights = weights;
    this.visibleBias = new float[States.padded(visible.size())];
    this.hiddenBias = new float[States.padded(hidden.size())];
    this.potential = new float[hiddenType.parameters().size()][hiddenBias.length];
    Arrays.stream(potential, 0, hiddenType.curvatures()).forEach(row -> Arrays.fill(row, 1));
  }

  public static Parameters of(Rbm rbm) {
    Parameters copy = new Parameters(rbm.visible(), rbm.hiddenType(), rbm.hiddenSize());
    copy.set(rescaled(rbm.visible(), rbm.weights(), false), rbm.visibleBias(), rbm.hiddenBias());
    copy.setPotential(rbm.potential());
    return copy;
  }

  /** Turns a model's weights into the engine's, or back, in place. */
  private static float[][] rescaled(Units units, float[][] rows, boolean back) {
    VisibleLayer layer = VisibleLayer.of(units);
    for (int unit = 0; unit < rows.length; unit++) {
      float divisor = layer.weightDivisor(unit);
      for (int j = 0; divisor != 1 && j < rows[unit].length; j++) {
        rows[unit][j] = back ? rows[unit][j] * divisor : rows[unit][j] / divisor;
      }
    }
    return rows;
  }

  /**
   * The RBM of some visible units alone, which shares their live weights and has copies of the
   * biases.
   */
  public Parameters restrictedTo(Units part, int[] units) {
    Parameters restricted =
        new Parameters(
            part,
            hiddenType,
            hidden.size(),
            Arrays.stream(units).mapToObj(unit -> weights[unit]).toArray(float[][]::new));
    for (int place = 0; place < units.length; place++) {
      restricted.visibleBias[place] = visibleBias[units[place]];
    }
    System.arraycopy(hiddenBias, 0, restricted.hiddenBias, 0, hiddenBias.length);
    restricted.setPotential(potential);
    return restricted;
  }

  /** Zeros of the same shape, the potential too: room for a copy or a direction. */
  public Parameters blank() {
    Parameters blank = independent();
    Arrays.stream(blank.potential).forEach(row -> Arrays.fill(row, 0));
    return blank;
  }

  /** The same units and potential, without weights or biases. */
  public Parameters independent() {
    Parameters independent = new Parameters(visible, hiddenType, hidden.size());
    independent.setPotential(potential);
    return independent;
  }

  public Rbm toRbm() {
    return new Rbm(
        visible,
        rescaled(visible, unpadded(weights), true),
        Arrays.copyOf(visibleBias, visible.size()),
        Arrays.copyOf(hiddenBias, hiddenSize()),
        hiddenType,
        unpadded(potential));
  }

  private float[][] unpadded(float[][] rows) {
    return Arrays.stream(rows).map(row -> Arrays.copyOf(row, hiddenSize())).toArray(float[][]::new);
  }

  public Units visible() {
    return visible;
  }

  public Units hidden() {
    return hidden;
  }

  public HiddenType hiddenType() {
    return hiddenType;
  }

  /** A new layer, for one thread, on the live potential. */
  public HiddenLayer hiddenLayer() {
    return HiddenLayer.of(hiddenType, hidden.size(), potential);
  }

  /** Room for those of one chain, on a layer of its own. */
  public HiddenMoments newMoments() {
    return new HiddenMoments(hiddenLayer(), potential.length);
  }

  public int hiddenSize() {
    return hidden.size();
  }

  public float[][] weights() {
    return weights;
  }

  public float[] visibleBias() {
    return visibleBias;
  }

  public float[] hiddenBias() {
    return hiddenBias;
  }

  /** A row for each of {@link HiddenType#parameters}. Where a γ is padded, it is 1. */
  public float[][] potential() {
    return potential;
  }

  /** The factor of {@code v·Wh} in the energy. */
  public float coupling() {
    return coupling;
  }

  /** The units of the smaller layer whose states can be counted through. */
  public static int enumerableUnits(Units visible, Units hidden) {
    return Stream.of(visible, hidden)
        .filter(units -> VisibleLayer.of(units).isFreeBits())
        .mapToInt(Units::size)
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  /**
   * Overwrites {@code inputs} with one chain's {@code vW}, added in the order of the units. Zeros
   * are skipped.
   */
  public void hiddenInputs(States states, int chain, float[] inputs) {
    Arrays.fill(inputs, 0);
    if (states.isReal()) {
      float[] values = states.values()[chain];
      for (int unit = 0; unit < weights.length; unit++) {
        if (values[unit] != 0) {
          Kernels.FLOATS.multiplyAdd(values[unit], weights[unit], inputs, inputs, inputs.length);
        }
      }
    } else {
      long[] bits = states.bits()[chain];
      for (int unit = Bits.next(bits, 0); unit >= 0; unit = Bits.next(bits, unit + 1)) {
        Kernels.FLOATS.multiplyAdd(1, weights[unit], inputs, inputs, inputs.length);
      }
    }
  }

  /** Overwrites {@code inputs} with {@code Wh}, for padded hidden states or means. */
  public void visibleInputs(float[] hiddenStates, float[] inputs) {
    float[] partials = new float[FloatKernels.DOT_LANES];
    for (int unit = 0; unit < weights.length; unit++) {
      inputs[unit] = Kernels.FLOATS.dot(weights[unit], hiddenStates, hiddenBias.length, partials);
    }
  }

  /** Overwrites these parameters with others of the same shape. */
  public void copyFrom(Parameters other) {
    set(other.weights, other.visibleBias, other.hiddenBias);
    setPotential(other.potential);
  }

  private void setPotential(float[][] rows) {
    for (int row = 0; row < rows.length; row++) {
      Arrays.fill(potential[row], row < hiddenType.curvatures() ? 1 : 0);
      System.arraycopy(rows[row], 0, potential[row], 0, hidden.size());
    }
  }

  /** The live rows of weights, the two biases, and the rows of the potential. */
  public List<float[]> rows() {
    return Stream.of(weights, new float[][] {visibleBias, hiddenBias}, potential)
        .flatMap(Arrays::stream)
        .toList();
  }

  private void set(float[][] newWeights, float[] newVisibleBias, float[] newHiddenBias) {
    for (int i = 0; i < weights.length; i++) {
      System.arraycopy(newWeights[i], 0, weights[i], 0, hidden.size());
    }
    System.arraycopy(newVisibleBias, 0, visibleBias, 0, visible.size());
    System.arraycopy(newHiddenBias, 0, hiddenBias, 0, hidden.size());
  }

  public void describe(SavedState saved) {
    saved.floats("weights", weights);
    saved.floats("visible_bias", visibleBias);
    saved.floats("hidden_bias", hiddenBias);
    for (int row = 0; row < potential.length; row++) {
      saved.floats(hiddenType.parameters().get(row), potential[row]);
    }
  }
}
