package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Field;
import io.leancd.core.internal.engine.Layer;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.FloatMatrix;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.stack.Stack;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * The squared distance between a row and the visible means at its hidden probabilities, by the
 * master weights as they were when this was made. Nothing is drawn.
 */
public final class Reconstruction {
  /** Rows that share each pass over the weights. */
  private static final int BLOCK = 8;

  private final Parameters parameters;
  private final IntFunction<Stack.Recognition> recognition;
  private final Field visibleField;
  private final FloatMatrix down;

  /** For one RBM, with a factor on each direction's input. */
  public Reconstruction(Parameters parameters, float upwardGain, float downwardGain) {
    this(parameters, capacity -> upward(parameters, upwardGain, capacity), downwardGain);
  }

  /** For the bottom of a stack, whose hidden probabilities depend on the layers above. */
  public Reconstruction(Parameters bottom, IntFunction<Stack.Recognition> recognition) {
    this(bottom, recognition, 1);
  }

  private Reconstruction(
      Parameters parameters, IntFunction<Stack.Recognition> recognition, float downwardGain) {
    this.parameters = parameters;
    this.recognition = recognition;
    this.visibleField = new Field(downwardGain, parameters.visibleBias());
    this.down = FloatMatrix.transposeOf(parameters.weights(), parameters.hiddenSize());
  }

  private static Stack.Recognition upward(Parameters parameters, float gain, int capacity) {
    FreeEnergy row = new FreeEnergy(parameters, gain);
    float[][] probabilities = new float[capacity][parameters.hiddenBias().length];
    return (visible, layer) -> {
      for (int chain = 0; chain < visible.chains(); chain++) {
        row.given(visible, chain).hiddenProbabilities(probabilities[chain]);
      }
      return probabilities;
    };
  }

  /** Each row's error, summed over its units. */
  public double[] errors(DataSet rows, Sweep sweep) {
    double[] errors = new double[rows.rows()];
    sweep.run(
        "reconstruction",
        (errors.length + BLOCK - 1) / BLOCK,
        2 * BLOCK * FreeEnergy.cyclesPerRow(parameters),
        () -> {
          Block block = new Block(rows);
          return index -> block.measure(index * BLOCK, errors);
        });
    return errors;
  }

  private final class Block {
    private final DataSet rows;
    private final States states;
    private final Stack.Recognition hidden = recognition.apply(BLOCK);
    private final Layer layer = Layer.of(parameters.visible());
    private final float[][] inputs = new float[BLOCK][parameters.visibleBias().length];
    private final float[] difference = new float[inputs[0].length];
    private final float[] cells = new float[difference.length];
    private final float[] partials = new float[FloatKernels.DOT_LANES];

    Block(DataSet rows) {
      this.rows = rows;
      this.states = rows.isBinary() ? layer.newStates(BLOCK) : States.real(BLOCK, rows.columns());
    }

    void measure(int first, double[] errors) {
      states.resize(Math.min(BLOCK, errors.length - first));
      for (int chain = 0; chain < states.chains(); chain++) {
        FreeEnergy.copyRow(rows, first + chain, states, chain);
      }
      down.product(
          hidden.probabilities(states, 0), states.chains(), parameters.hiddenSize(), inputs);
      for (int chain = 0; chain < states.chains(); chain++) {
        layer.mean(inputs[chain], visibleField, chain, difference);
        Arrays.fill(difference, rows.columns(), difference.length, 0);
        rows.copyValues(first + chain, cells);
        Kernels.FLOATS.multiplyAdd(-1, cells, difference, difference, cells.length);
        errors[first + chain] = Kernels.FLOATS.dot(difference, difference, cells.length, partials);
      }
    }
  }
}
