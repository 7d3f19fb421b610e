package io.leancd.core.internal.model;

import com.google.common.math.StatsAccumulator;
import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.Annealing;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.Figure;
import io.leancd.core.internal.likelihood.FreeEnergy;
import io.leancd.core.internal.likelihood.RunStatistics;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The variational bound of a deep belief network (Salakhutdinov and Murray 2008), in which Q draws
 * each layer from the RBM below it.
 *
 * <p>An RBM has {@code P(v | h) / Q(h | v) = p*(v) / p*(h)}, with p* its unnormalised marginals. So
 * the bound is {@code log p*(v)} of the bottom RBM plus, for each shared layer, the mean under Q of
 * {@code log p*(h)} in the RBM above less that in the RBM below. That mean is taken over draws.
 */
record BeliefDensity(List<PreparedLayer> layers, Density top, long seed) implements Density {
  /** The draws that are made for a row at once. */
  private static final int BLOCK = 8;

  /** A row gets as many blocks as this many weights serve, within limits. */
  private static final long WEIGHTS_FOR_A_ROW = 200_000;

  private static final int FEWEST_BLOCKS = 2;
  private static final int MOST_BLOCKS = 128;

  @Override
  public LogWeights logWeights(DataSet rows, Sweep sweep) {
    long size =
        layers.stream()
            .map(PreparedLayer::parameters)
            .mapToLong(layer -> (long) layer.visible().size() * layer.hiddenSize())
            .sum();
    int blocks = (int) Math.max(FEWEST_BLOCKS, Math.min(MOST_BLOCKS, WEIGHTS_FOR_A_ROW / size));
    double[] variances = new double[rows.rows()];
    long[] keys = new long[rows.rows()];
    double[] bounds =
        sweep.map(
            "variational bounds",
            rows.rows(),
            blocks * BLOCK * cycles(),
            () -> {
              Draws draws = new Draws(this, BLOCK);
              return row -> {
                keys[row] = draws.take(rows, row);
                StatsAccumulator drawn = new StatsAccumulator();
                for (int block = 0; block < blocks; block++) {
                  drawn.addAll(draws.bounds(block));
                }
                variances[row] = drawn.sampleVariance() / (blocks * BLOCK);
                return drawn.mean();
              };
            });
    double error = standardError(RowMeans.shares(rows), keys, variances);
    return new LogWeights(
        bounds, OptionalDouble.of(RunStatistics.studentQuantile(blocks * BLOCK - 1) * error));
  }

  /** That of the rows' mean. Equal rows have the same draws, so their errors add up in full. */
  private static double standardError(double[] shares, long[] keys, double[] variances) {
    Map<Long, Double> errors = new LinkedHashMap<>();
    for (int row = 0; row < keys.length; row++) {
      errors.merge(keys[row], shares[row] * Math.sqrt(variances[row]), Double::sum);
    }
    return Math.sqrt(errors.values().stream().mapToDouble(error -> error * error).sum());
  }

  @Override
  public boolean isEnumerable() {
    return top.isEnumerable();
  }

  @Override
  public Figure exactLogZ(Sweep sweep) {
    return top.exactLogZ(sweep);
  }

  /** That of the top RBM, whose typical rows are draws from Q. */
  @Override
  public Annealing.Path path(Optional<DataSet> rows, Sweep sweep) {
    return top.path(rows.map(data -> lifted(data, sweep)), sweep);
  }

  private DataSet lifted(DataSet rows, Sweep sweep) {
    long[][] bits = new long[rows.rows()][];
    sweep.run(
        "rows for the top layer",
        bits.length,
        cycles(),
        () -> {
          Draws draws = new Draws(this, 1);
          return row -> bits[row] = draws.top(rows, row).clone();
        });
    return DataSet.ofBits(bits, layers.get(layers.size() - 1).parameters().visible().size())
        .withWeights(IntStream.range(0, bits.length).mapToDouble(rows::weight).toArray());
  }

  @Override
  public boolean isBound() {
    return true;
  }

  private double cycles() {
    return layers.stream()
        .map(PreparedLayer::parameters)
        .mapToDouble(FreeEnergy::cyclesPerRow)
        .sum();
  }

  /** Some draws of the shared layers for one row, on one thread. */
  private static final class Draws {
    private final long address;
    private final FreeEnergy bottom;
    private final List<SharedLayer> shared = new ArrayList<>();
    private final float[][] inputs;
    private long rowKey;

    Draws(BeliefDensity density, int count) {
      List<Parameters> layers = density.layers().stream().map(PreparedLayer::parameters).toList();
      address = Address.of(density.seed(), Purpose.STACK_FEED, layers.size());
      bottom = new FreeEnergy(layers.get(0));
      for (int layer = 0; layer + 1 < layers.size(); layer++) {
        LayerInputs down = density.layers().get(layer).downward(count);
        shared.add(new SharedLayer(layers.get(layer), layers.get(layer + 1), down, count));
      }
      inputs = new float[count][];
    }

    /** Takes a row, and returns the address of its draws: its cells, and not its place. */
    long take(DataSet rows, int row) {
      bottom.given(rows, row);
      rowKey = Address.withCells(address, Gaps.cells(rows, row));
      return rowKey;
    }

    /** What each of one block of draws says of the row's bound. */
    double[] bounds(int block) {
      double[] bounds = new double[inputs.length];
      Arrays.fill(bounds, -bottom.value());
      Arrays.fill(inputs, bottom.hiddenInputs());
      float[][] below = inputs;
      for (int layer = 0; layer < shared.size(); layer++) {
        shared.get(layer).draw(below, Address.with(rowKey, layer), block * inputs.length, bounds);
        below = shared.get(layer).inputsAbove;
      }
      return bounds;
    }

    /** One draw of the top RBM's visible layer, which differs between equal rows. */
    long[] top(DataSet rows, int row) {
      take(rows, row);
      bounds(row);
      return shared.get(shared.size() - 1).states.bits()[0];
    }
  }

  private static final class SharedLayer {
    private final Parameters below;
    private final FreeEnergy above;
    private final LayerInputs down;
    private final VisibleLayer units;
    private final VisibleLayer unitsBelow;
    private final Field field;
    private final Field fieldBelow;
    private final States states;
    private final float[][] inputsAbove;

    SharedLayer(Parameters below, Parameters above, LayerInputs down, int count) {
      this.below = below;
      this.above = new FreeEnergy(above);
      this.down = down;
      units = VisibleLayer.of(above.visible());
      unitsBelow = VisibleLayer.of(below.visible());
      field = new Field(below.coupling(), below.hiddenBias());
      fieldBelow = new Field(1, below.visibleBias());
      states = units.newStates(count);
      inputsAbove = new float[count][above.hiddenBias().length];
    }

    /** Draws the layer, and adds its term to each draw's bound. */
    void draw(float[][] inputs, long key, int firstDraw, double[] bounds) {
      units.draw(inputs, field, key, firstDraw, states);
      float[][] inputsBelow = down.inputs(states);
      for (int draw = 0; draw < states.chains(); draw++) {
        bounds[draw] -= above.given(states, draw).value();
        bounds[draw] -= units.logWeight(states, draw, below.hiddenBias());
        bounds[draw] -= unitsBelow.logPartition(inputsBelow[draw], fieldBelow, 0);
        System.arraycopy(above.hiddenInputs(), 0, inputsAbove[draw], 0, inputsAbove[draw].length);
      }
    }
  }
}
