package io.leancd.core.internal.likelihood;

import com.google.common.primitives.Floats;
import io.leancd.api.Bits;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.VisibleLayer;

/**
 * Sums a row's gaps out of an RBM: exactly if the gaps or the hidden layer have few states, and
 * else by annealing.
 */
public final class GapSum {
  /** The ways to fill the gaps, times the padded hidden units, up to which all are visited. */
  private static final long MOST_WORK = 1 << 21;

  private static final int MOST_HIDDEN = 12;

  private GapSum() {}

  /** An address for a row's draws that its cells decide, and not its place. */
  public static long keyOf(float[] cells, long seed) {
    return Address.withCells(Address.of(seed, Purpose.GAPS, -1), cells);
  }

  /** Rough processor cycles for a row. */
  static double cycles(Parameters parameters) {
    return 20 * FreeEnergy.cyclesPerRow(parameters) + 100_000;
  }

  /** Whether {@link #of} is exact for a row. */
  public static boolean isExact(Parameters whole, float[] cells) {
    return hasFewHiddenStates(whole) || hasFewStates(whole, Gaps.columnsOf(cells, whole.visible()));
  }

  private static boolean hasFewHiddenStates(Parameters whole) {
    return !whole.hidden().isContinuous() && whole.hiddenSize() <= MOST_HIDDEN;
  }

  private static boolean hasFewStates(Parameters whole, int[] columns) {
    Units units = whole.visible();
    double work = whole.hiddenBias().length;
    for (int column : columns) {
      work *=
          units.isOneHot(column)
              ? units.firstUnit(column + 1) - units.firstUnit(column)
              : units.isContinuous() ? Double.POSITIVE_INFINITY : 2;
    }
    return work <= MOST_WORK || (columns.length == 1 && Double.isFinite(work));
  }

  /** For a row with at least one gap. */
  public static Posterior of(Parameters whole, float[] cells, long key) {
    int[] columns = Gaps.columnsOf(cells, whole.visible());
    Conditional rest = Conditional.of(whole, cells);
    Posterior posterior = new Posterior(rest.units().length, whole.hiddenSize(), key);
    int classes = whole.visible().classes();
    if (hasFewStates(whole, columns)) {
      new Fillings(rest, posterior).visit(0, rest.logWeightOfKnown());
    } else if (hasFewHiddenStates(whole)) {
      overHiddenStates(rest, posterior);
    } else if (classes > 0 && Float.isNaN(cells[cells.length - 1])) {
      overClasses(whole, cells, key, posterior);

    } else {
      new GapAnnealing(rest).run(Address.with(key, -1), posterior);
    }
    return posterior;
  }

  private static void overHiddenStates(Conditional rest, Posterior posterior) {
    Parameters parameters = rest.parameters();
    Enumeration states = new Enumeration(parameters);
    Enumeration.Walker walker = states.walker();
    VisibleLayer layer = VisibleLayer.of(parameters.visible());
    Field field = new Field(1, parameters.visibleBias());
    float[] visible = new float[parameters.visibleBias().length];
    float[] hidden = new float[parameters.hiddenSize()];
    for (int chunk = 0; chunk < states.chunks(); chunk++) {
      walker.walk(
          chunk,
          (state, inputs, logWeight) ->
              posterior.add(
                  rest.logWeightOfKnown() + logWeight,
                  new Posterior.Term() {
                    @Override
                    public float[] visibleMeans() {
                      layer.mean(inputs, field, 0, visible);
                      return visible;
                    }

                    @Override
                    public float[] hiddenMeans() {
                      Bits.unpack(new long[] {state}, hidden.length, hidden);
                      return hidden;
                    }

                    @Override
                    public float[] draw(long key) {
                      States drawn = layer.newStates(1);
                      layer.drawChain(inputs, field, key, drawn, 0);
                      return ChainStates.row(drawn, 0);
                    }
                  }));
    }
  }

  /** Chains hardly cross between classes, so each gets a sum of its own. */
  private static void overClasses(Parameters whole, float[] cells, long key, Posterior posterior) {
    int classes = whole.visible().classes();
    Posterior[] parts = new Posterior[classes];
    for (int label = 0; label < classes; label++) {
      float[] oneHot = new float[classes];
      oneHot[label] = 1;
      float[] labelled = cells.clone();
      System.arraycopy(oneHot, 0, labelled, cells.length - classes, classes);
      Posterior part = of(whole, labelled, Address.with(key, -2L - label));
      parts[label] = part;
      posterior.add(
          part.logWeight(),
          new Posterior.Term() {
            @Override
            public float[] visibleMeans() {
              return Floats.concat(part.visibleMeans(), oneHot);
            }

            @Override
            public float[] hiddenMeans() {
              return part.hiddenMeans();
            }

            @Override
            public float[] draw(long unused) {
              return Floats.concat(part.draw(), oneHot);
            }
          });
    }
    double variance = 0;
    for (Posterior part : parts) {
      variance += StrictMath.exp(2 * (part.logWeight() - posterior.logWeight())) * part.variance();
    }
    posterior.setVariance(variance);
  }

  /** Visits every way to fill the gaps, with one addition of a weight row for each. */
  private static final class Fillings implements Posterior.Term {
    private final Parameters parameters;
    private final Posterior posterior;
    private final HiddenLayer hidden;
    private final Field field;
    private final float[] cells;
    private final float[] means;

    /** At n, the hidden inputs from the first n gaps. */
    private final float[][] inputs;

    Fillings(Conditional rest, Posterior posterior) {
      this.posterior = posterior;
      parameters = rest.parameters();
      hidden = parameters.hiddenLayer();
      field = new Field(parameters.coupling(), parameters.hiddenBias());
      cells = new float[rest.units().length];
      means = new float[parameters.hiddenBias().length];
      inputs = new float[parameters.visible().columns() + 1][means.length];
    }

    void visit(int column, double logWeight) {
      Units units = parameters.visible();
      if (column == units.columns()) {
        posterior.add(logWeight + hidden.logPartition(inputs[column], field, 0), this);
        return;
      }
      if (!units.isOneHot(column)) {
        System.arraycopy(inputs[column], 0, inputs[column + 1], 0, means.length);
        visit(column + 1, logWeight);
      }
      for (int unit = units.firstUnit(column); unit < units.firstUnit(column + 1); unit++) {
        Kernels.FLOATS.multiplyAdd(
            1, parameters.weights()[unit], inputs[column], inputs[column + 1], means.length);
        cells[unit] = 1;
        visit(column + 1, logWeight + parameters.visibleBias()[unit]);
        cells[unit] = 0;
      }
    }

    @Override
    public float[] visibleMeans() {
      return cells;
    }

    @Override
    public float[] hiddenMeans() {
      hidden.mean(inputs[inputs.length - 1], field, 0, means);
      return means;
    }

    @Override
    public float[] draw(long key) {
      return cells;
    }
  }
}
