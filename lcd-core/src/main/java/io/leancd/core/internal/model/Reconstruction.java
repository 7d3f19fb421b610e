package io.leancd.core.internal.model;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.likelihood.Conditional;
import io.leancd.core.internal.likelihood.FreeEnergy;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The squared distance between a row and the visible means at its hidden means, by the master
 * weights. Nothing is drawn. A gap stands at its mean, and has no error.
 *
 * @param downwardGain a factor on the visible layer's input
 */
public record Reconstruction(PreparedModel model, float downwardGain) {
  /** Rows that share each pass over the weights. */
  private static final int BLOCK = 8;

  /** Each row's error, summed over its units. */
  public double[] errors(DataSet rows, Sweep sweep) {
    double[] errors = new double[rows.rows()];
    sweep.run(
        "reconstruction",
        (errors.length + BLOCK - 1) / BLOCK,
        2 * BLOCK * FreeEnergy.cyclesPerRow(model.layers().get(0).parameters()),
        () -> measurer(rows, errors));
    return errors;
  }

  /** Measures the block of rows with a given number. */
  private IntConsumer measurer(DataSet rows, double[] errors) {
    PreparedLayer bottom = model.layers().get(0);
    VisibleLayer layer = VisibleLayer.of(bottom.parameters().visible());
    Field field = new Field(downwardGain, bottom.parameters().visibleBias());
    States states = layer.newStates(BLOCK, rows.isBinary());
    PreparedModel.Recognition hidden = model.recognition(BLOCK);
    LayerInputs down = bottom.downward(BLOCK);
    float[] cells = new float[States.padded(rows.columns())];
    float[] difference = new float[cells.length];
    float[] partials = new float[FloatKernels.DOT_LANES];
    return block -> {
      int first = block * BLOCK;
      ChainStates.readRows(rows, first, Math.min(BLOCK, errors.length - first), states);
      float[][] given = fillGaps(states);
      float[][] inputs = down.inputs(hidden.means(states, 0));
      for (int chain = 0; chain < states.chains(); chain++) {
        layer.mean(inputs[chain], field, chain, difference);
        Arrays.fill(difference, rows.columns(), difference.length, 0);
        ChainStates.write(states, chain, cells);
        Kernels.FLOATS.multiplyAdd(-1, cells, difference, difference, cells.length);
        for (int unit = 0; given[chain] != null && unit < given[chain].length; unit++) {
          difference[unit] = Float.isNaN(given[chain][unit]) ? 0 : difference[unit];
        }
        errors[first + chain] = Kernels.FLOATS.dot(difference, difference, cells.length, partials);
      }
    };
  }

  /** Returns the rows that had gaps as they were, and null for the others. */
  private float[][] fillGaps(States states) {
    float[][] given = new float[states.chains()][];
    for (int chain = 0; states.isReal() && chain < given.length; chain++) {
      if (Gaps.in(states.values()[chain])) {
        given[chain] = ChainStates.row(states, chain);
        System.arraycopy(
            Conditional.atMeans(model.bottom(), given[chain]),
            0,
            states.values()[chain],
            0,
            states.units());
      }
    }
    return given;
  }
}
