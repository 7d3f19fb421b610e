package io.leancd.core.internal.model;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The factorial distribution over a deep machine's hidden layers that fits P(h | v) best, for a
 * block of rows on one thread.
 *
 * <p>A sweep sets each layer in turn, from the bottom, to {@code μ = sigmoid(input from below +
 * input from above + bias)}, which maximises the variational bound given the other layers. Each row
 * stops on its own, so its result does not depend on the others.
 */
public final class MeanField {
  private final DeepMachine machine;
  private final List<LayerInputs> up;
  private final List<LayerInputs> down;
  private final List<States> means = new ArrayList<>();

  /** For each layer, the rows of {@link #means} that have not settled. */
  private final List<States> moving = new ArrayList<>();

  private final int[] movingRows;
  private final float[] squaredChanges;
  private final float[] next;
  private final float[] dot = new float[FloatKernels.DOT_LANES];

  /** {@code upward} and {@code downward} open the products of the weights below a hidden layer. */
  public MeanField(
      DeepMachine machine,
      int capacity,
      IntFunction<LayerInputs> upward,
      IntFunction<LayerInputs> downward) {
    this.machine = machine;
    up = IntStream.range(0, machine.depth()).mapToObj(upward).toList();
    down = IntStream.range(1, machine.depth()).mapToObj(downward).toList();
    for (Parameters layer : machine.layers()) {
      means.add(States.real(capacity, layer.hiddenSize()));
      moving.add(States.real(capacity, layer.hiddenSize()));
    }
    movingRows = new int[capacity];
    squaredChanges = new float[capacity];
    next = new float[States.padded(means.stream().mapToInt(States::units).max().orElseThrow())];
  }

  /** One hidden layer's probabilities, padded with zeros. */
  public States means(int layer) {
    return means.get(layer);
  }

  /** Sweeps each row until its means move by less than {@code tolerance}, in Euclidean distance. */
  public void infer(States visible, int mostSweeps, double tolerance) {
    float[][] fromVisible = up.get(0).inputs(visible);
    int count = visible.chains();
    Arrays.setAll(movingRows, row -> row);
    means.forEach(layer -> layer.resize(visible.chains()));
    for (int sweep = 0; sweep <= mostSweeps && count > 0; sweep++) {
      select(count);
      Arrays.fill(squaredChanges, 0);
      for (int layer = 0; layer < machine.depth(); layer++) {
        update(layer, fromVisible, sweep == 0);
      }
      count = sweep == 0 ? count : dropSettled(count, tolerance);
    }
  }

  /**
   * Each row's {@code E[−E(v, h)] + entropy} under the present means, which is at most {@code log
   * P(v) + log Z}. The states are those last inferred.
   */
  double[] bounds(States visible) {
    VisibleLayer units = VisibleLayer.of(machine.layer(0).visible());
    double[] bounds = new double[visible.chains()];
    Arrays.setAll(bounds, row -> units.logWeight(visible, row, machine.layer(0).visibleBias()));
    for (int layer = 0; layer < machine.depth(); layer++) {
      float[][] inputs = up.get(layer).inputs(layer == 0 ? visible : means(layer - 1));
      float[] bias = machine.layer(layer).hiddenBias();
      double coupling = machine.layer(layer).coupling();
      for (int row = 0; row < bounds.length; row++) {
        float[] mean = means(layer).values()[row];
        for (int unit = 0; unit < means(layer).units(); unit++) {
          double p = mean[unit];
          bounds[row] += p * (coupling * inputs[row][unit] + bias[unit]) - xLogX(p) - xLogX(1 - p);
        }
      }
    }
    return bounds;
  }

  private static double xLogX(double x) {
    return x == 0 ? 0 : x * StrictMath.log(x);
  }

  private void select(int count) {
    for (int layer = 0; layer < machine.depth(); layer++) {
      moving.get(layer).resize(count);
      for (int place = 0; place < count; place++) {
        moving.get(layer).values()[place] = means(layer).values()[movingRows[place]];
      }
    }
  }

  /** The first pass knows nothing of the layer above, and doubles the input from below instead. */
  private void update(int layer, float[][] fromVisible, boolean first) {
    boolean top = layer == machine.depth() - 1;
    States own = moving.get(layer);
    float[] bias = machine.layer(layer).hiddenBias();
    float gain = machine.layer(layer).coupling() * (first && !top ? 2 : 1);
    float[][] below = layer == 0 ? fromVisible : up.get(layer).inputs(moving.get(layer - 1));
    float[][] above = first || top ? null : down.get(layer).inputs(moving.get(layer + 1));
    int length = bias.length;
    for (int place = 0; place < own.chains(); place++) {
      float[] mean = own.values()[place];
      if (above != null) {
        Kernels.FLOATS.multiplyAdd(1, above[place], bias, next, length);
      }
      float[] input = below[layer == 0 ? movingRows[place] : place];
      Kernels.DRAWS.sigmoid(gain, input, above == null ? bias : next, next, length);
      Arrays.fill(next, own.units(), length, 0);
      Kernels.FLOATS.multiplyAdd(-1, next, mean, mean, length);
      squaredChanges[place] += Kernels.FLOATS.dot(mean, mean, length, dot);
      System.arraycopy(next, 0, mean, 0, length);
    }
  }

  private int dropSettled(int count, double tolerance) {
    int kept = 0;
    for (int place = 0; place < count; place++) {
      if (squaredChanges[place] > tolerance * tolerance) {
        movingRows[kept++] = movingRows[place];
      }
    }
    return kept;
  }
}
