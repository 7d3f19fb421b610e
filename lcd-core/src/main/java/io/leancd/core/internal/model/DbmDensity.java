package io.leancd.core.internal.model;

import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.likelihood.Annealing;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.Enumeration;
import io.leancd.core.internal.likelihood.Figure;
import io.leancd.core.internal.likelihood.FreeEnergy;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.ChainStates;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The mean-field bound of a deep Boltzmann machine (Salakhutdinov and Hinton 2009). */
record DbmDensity(Dbm dbm, MachineFactory factory, long seed) implements Density {
  private static final int ROWS_AT_ONCE = 64;

  /** Rough sweeps until a row has settled, each with a product in both directions. */
  private static final int PRODUCTS_FOR_A_ROW = 20;

  /** Enumeration goes through the lowest units at once, and makes a task of so many such blocks. */
  private static final int BLOCK_BITS = 6;

  private static final int TASK_BITS = 10;

  @Override
  public LogWeights logWeights(DataSet rows, Sweep sweep) {
    double[] bounds = new double[rows.rows()];
    sweep.run(
        "variational bounds",
        (bounds.length - 1) / ROWS_AT_ONCE + 1,
        ROWS_AT_ONCE * PRODUCTS_FOR_A_ROW * cyclesPerRow(),
        () -> {
          MeanField meanField = dbm.meanField(ROWS_AT_ONCE);
          States states = States.real(ROWS_AT_ONCE, rows.columns());
          return block -> {
            int first = block * ROWS_AT_ONCE;
            ChainStates.readRows(
                rows, first, Math.min(ROWS_AT_ONCE, bounds.length - first), states);
            double[] own = Dbm.settled(meanField, states).bounds(states);
            System.arraycopy(own, 0, bounds, first, own.length);
          };
        });
    return LogWeights.exact(bounds);
  }

  @Override
  public boolean isEnumerable() {
    return keptUnits() <= Enumeration.MOST_UNITS;
  }

  @Override
  public Annealing.Path path(Optional<DataSet> rows, Sweep sweep) {
    return new DbmAnnealing(dbm, dbm.machines(factory), seed, rows, sweep);
  }

  @Override
  public boolean isBound() {
    return true;
  }

  @Override
  public Figure exactLogZ(Sweep sweep) {
    int units = keptUnits();
    if (!isEnumerable()) {
      throw new BadInputException(
          "Exact sums need at most %d units in every second hidden layer from the first together, but this DBM has %d; use ais."
              .formatted(Enumeration.MOST_UNITS, units));
    }
    int block = 1 << Math.min(units, BLOCK_BITS);
    int task = 1 << Math.min(units, TASK_BITS);
    double[] sums =
        sweep.map(
            "exact log Z",
            (1 << units) / task,
            task * cyclesPerRow(),
            () -> {
              Marginal marginal = dbm.marginal(block);
              List<States> hidden =
                  dbm.deep().layers().stream()
                      .map(layer -> States.binary(block, layer.hiddenSize()))
                      .toList();
              double[] logWeights = new double[block];
              return index -> {
                LogSum sum = new LogSum();
                for (int first = index * task; first < (index + 1) * task; first += block) {
                  spell(first, hidden);
                  marginal.given(hidden::get);
                  marginal.logWeights(logWeights);
                  sum.add(LogSum.of(logWeights));
                }
                return sum.value();
              };
            });
    return Figure.exact(
        LogSum.of(sums),
        "Exact sum over the 2^%d states of every second hidden layer.".formatted(units));
  }

  /** Gives the kept layers of chain c the binary digits of {@code first + c}. */
  private static void spell(int first, List<States> hidden) {
    for (int layer = 0, used = 0; layer < hidden.size(); layer += 2) {
      States states = hidden.get(layer);
      for (int chain = 0; chain < states.chains(); chain++) {
        states.bits()[chain][0] = ((long) first + chain) >>> used;
        Bits.trim(states.bits()[chain], states.units());
      }
      used += states.units();
    }
  }

  private int keptUnits() {
    DeepMachine deep = dbm.deep();
    return IntStream.iterate(0, layer -> layer < deep.depth(), layer -> layer + 2)
        .map(layer -> deep.layer(layer).hiddenSize())
        .sum();
  }

  private double cyclesPerRow() {
    return dbm.deep().layers().stream().mapToDouble(FreeEnergy::cyclesPerRow).sum();
  }
}
