package io.leancd.core.internal.likelihood;

import io.leancd.api.BadInputException;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.Layer;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.function.Supplier;

/**
 * Visits every state of an RBM's smaller binary layer, with the other layer summed out.
 *
 * <p>The states are cut into chunks by the model's shape alone, so whatever is summed by chunk and
 * then in the chunks' order is the same on any number of threads.
 */
public final class Enumeration {
  /** The most units whose states are enumerated. */
  public static final int MOST_UNITS = 25;

  /** Rough cycles of a chunk: enough to be worth a task, few enough to stop promptly. */
  private static final double CYCLES_IN_A_CHUNK = 4e6;

  /** Hears of one state. */
  @FunctionalInterface
  public interface Visitor {
    /**
     * Takes a state, in which bit i is unit i, the padded inputs that it gives the other layer, and
     * its unnormalised log-probability.
     */
    void visit(int state, float[] inputs, double logWeight);
  }

  private final boolean overHidden;
  private final Supplier<Layer> other;
  private final float[][] rows;
  private final float[] bias;
  private final float[] otherBias;
  private final int chunkBits;

  /** Enumerates the parameters as they are now; make another after they change. */
  public Enumeration(Parameters parameters) {
    Units visible = parameters.visible();
    Units hidden = parameters.hidden();
    if (!isPossible(parameters)) {
      throw new BadInputException(
          "Exact sums need a binary layer of at most %d units, but the model has %s visible and %d %s hidden ones; use ais."
              .formatted(MOST_UNITS, visible, hidden.size(), parameters.hiddenType()));
    }
    overHidden =
        !hidden.isContinuous() && Parameters.enumerableUnits(visible, hidden) == hidden.size();
    other = overHidden ? () -> VisibleLayer.of(visible) : parameters::hiddenLayer;
    rows = overHidden ? transposed(parameters) : parameters.weights();
    bias = overHidden ? parameters.hiddenBias() : parameters.visibleBias();
    otherBias = overHidden ? parameters.visibleBias() : parameters.hiddenBias();
    int fitting = Math.getExponent(CYCLES_IN_A_CHUNK / cyclesPerState());
    chunkBits = Math.min(rows.length, Math.max(5, fitting));
  }

  /** Whether all states take about as long as a thousand steps of a hundred chains. */
  public static boolean isQuick(Rbm rbm) {
    int units = Parameters.enumerableUnits(rbm.visible(), rbm.hidden());
    return units <= 20
        && (long) (rbm.visible().size() + rbm.hiddenSize() + 200) << units <= 1L << 28;
  }

  static boolean isPossible(Parameters parameters) {
    return Parameters.enumerableUnits(parameters.visible(), parameters.hidden()) <= MOST_UNITS;
  }

  private static float[][] transposed(Parameters parameters) {
    float[][] weights = parameters.weights();
    float[][] columns = new float[parameters.hiddenSize()][parameters.visibleBias().length];
    for (int i = 0; i < weights.length; i++) {
      for (int j = 0; j < columns.length; j++) {
        columns[j][i] = weights[i][j];
      }
    }
    return columns;
  }

  /** Whether the states are the hidden layer's. */
  public boolean isOverHidden() {
    return overHidden;
  }

  /** The number of units whose states are enumerated. */
  public int units() {
    return rows.length;
  }

  public int chunks() {
    return 1 << (rows.length - chunkBits);
  }

  /** Rough processor cycles of a chunk. */
  public double cyclesPerChunk() {
    return cyclesPerState() * (1 << chunkBits);
  }

  private double cyclesPerState() {
    return 2.0 * otherBias.length + 400;
  }

  /** The log of the partition function. */
  double logZ(Sweep sweep) {
    return LogSum.of(
        sweep.map(
            "exact log Z",
            chunks(),
            cyclesPerChunk(),
            () -> {
              Walker walker = new Walker();
              return chunk -> {
                LogSum sum = new LogSum();
                walker.walk(chunk, (state, inputs, logWeight) -> sum.add(logWeight));
                return sum.value();
              };
            }));
  }

  /** Scratch space for one thread. */
  public Walker walker() {
    return new Walker();
  }

  /** Walks chunks, with one addition of a weight row for each state. */
  public final class Walker {
    private final Layer layer = other.get();
    private final Field field = new Field(1, otherBias);

    /** At n, the sums of the latest state with n ones. Nothing is subtracted, so none drifts. */
    private final float[][] inputs = new float[rows.length + 1][otherBias.length];

    private final double[] biasSums = new double[rows.length + 1];

    private Walker() {}

    /** Visits a chunk's states in rising order. */
    public void walk(int chunk, Visitor visitor) {
      int first = chunk << chunkBits;
      for (int unit = rows.length - 1; unit >= chunkBits; unit--) {
        if ((first >>> unit & 1) != 0) {
          extend(first >>> unit << unit);
        }
      }
      for (int state = first; state < first + (1 << chunkBits); state++) {
        if (state != first) {
          extend(state);
        }
        int ones = Integer.bitCount(state);
        visitor.visit(
            state, inputs[ones], biasSums[ones] + layer.logPartition(inputs[ones], field, 0));
      }
    }

    /** Makes a state's sums from those of the same state without its lowest one. */
    private void extend(int state) {
      int ones = Integer.bitCount(state);
      int unit = Integer.numberOfTrailingZeros(state);
      Kernels.FLOATS.multiplyAdd(1, rows[unit], inputs[ones - 1], inputs[ones], otherBias.length);
      biasSums[ones] = biasSums[ones - 1] + bias[unit];
    }
  }
}
