package io.leancd.core.internal.likelihood;

import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.UnitTypes;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What is left of an RBM once a row's known cells are held: an RBM of the gaps, in whose hidden
 * biases the known cells stand. The row's weight, with the gaps summed out, is {@code
 * exp(logWeightOfKnown)} times its partition function.
 *
 * @param units where its visible units lie in the row
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Conditional(Parameters parameters, int[] units, double logWeightOfKnown) {
  private static final int SWEEPS = 10;

  /** For a row with at least one gap. */
  public static Conditional of(Parameters whole, float[] cells) {
    Units all = whole.visible();
    int[] units = IntStream.range(0, all.size()).filter(unit -> Float.isNaN(cells[unit])).toArray();
    Parameters rest =
        whole.restrictedTo(UnitTypes.ofColumns(all, Gaps.columnsOf(cells, all)), units);
    States known = States.real(1, all.size());
    System.arraycopy(cells, 0, known.values()[0], 0, all.size());
    Arrays.stream(units).forEach(unit -> known.values()[0][unit] = 0);
    float[] inputs = new float[rest.hiddenBias().length];
    whole.hiddenInputs(known, 0, inputs);
    Kernels.FLOATS.multiplyAdd(
        whole.coupling(), inputs, rest.hiddenBias(), rest.hiddenBias(), inputs.length);
    double ofZeros =
        VisibleLayer.of(rest.visible())
            .logWeight(States.real(1, units.length), 0, rest.visibleBias());
    return new Conditional(
        rest, units, VisibleLayer.of(all).logWeight(known, 0, whole.visibleBias()) - ofZeros);
  }

  /** Independent gaps and independent hidden units that are each right given the other's means. */
  Factorised meanField() {
    VisibleLayer visible = VisibleLayer.of(parameters.visible());
    HiddenLayer hidden = parameters.hiddenLayer();
    Field visibleField = new Field(1, parameters.visibleBias());
    Field hiddenField = new Field(parameters.coupling(), parameters.hiddenBias());
    States means = States.real(1, units.length);
    float[] downward = new float[parameters.visibleBias().length];
    float[] upward = new float[parameters.hiddenBias().length];
    float[] hiddenMeans = new float[upward.length];
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      hidden.mean(upward, hiddenField, 0, hiddenMeans);
      parameters.visibleInputs(hiddenMeans, downward);
      visible.mean(downward, visibleField, 0, means.values()[0]);
      parameters.hiddenInputs(means, 0, upward);
    }
    Factorised found =
        new Factorised(new float[downward.length], new float[upward.length], means.values()[0]);
    visible.biasGiven(downward, visibleField, 0, found.visibleBias);
    hidden.biasGiven(upward, hiddenField, 0, found.hiddenBias);
    return found;
  }

  /** The padded biases of independent units, and the means of the visible ones. */
  record Factorised(float[] visibleBias, float[] hiddenBias, float[] means) {}

  /** A row with each gap at its mean under {@link #meanField}; the row itself if it has none. */
  public static float[] atMeans(Parameters whole, float[] cells) {
    if (!Gaps.in(cells)) {
      return cells;
    }
    return Gaps.completed(cells, of(whole, cells).meanField().means);
  }
}
