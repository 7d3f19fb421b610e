package io.leancd.core.internal.model;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.likelihood.Annealing;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.DataFeed;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The path from independent units to a deep Boltzmann machine: the weights grow with β, and every
 * layer's biases move from its base rates to the model's. A run's weight is its {@link Marginal}.
 *
 * <p>As for an RBM, only the distribution at β = 1 has the master weights.
 */
final class DbmAnnealing implements Annealing.Path {
  private static final int BASE_CHAINS = 512;
  private static final int BASE_STEPS = 100;

  private final Dbm dbm;
  private final List<Machine> machines;
  private final Optional<DataSet> rows;
  private final long address;
  private final List<VisibleLayer> layers = new ArrayList<>();
  private final float[][] modelBiases;
  private final float[][] baseBiases;
  private final String base;

  DbmAnnealing(Dbm dbm, List<Machine> machines, long seed, Optional<DataSet> rows, Sweep sweep) {
    this.dbm = dbm;
    this.machines = machines;
    this.rows = rows;
    address = Address.of(seed, Purpose.ANNEALING, 1);
    modelBiases = dbm.deep().biases();
    baseBiases = zerosLike(modelBiases);
    Optional<DataSet> enough = rows.filter(data -> data.rows() >= Annealing.FEWEST_ROWS);
    States visible = enough.map(this::drawnFrom).orElseGet(() -> samples(sweep));
    MeanField meanField = Dbm.settled(dbm.meanField(BASE_CHAINS), visible);
    addBase(dbm.deep().layer(0).visible(), visible);
    for (int layer = 0; layer < dbm.deep().depth(); layer++) {
      addBase(dbm.deep().layer(layer).hidden(), meanField.means(layer));
    }
    base = "the base rates of " + (enough.isPresent() ? "the rows" : "the model's samples");
  }

  private States drawnFrom(DataSet data) {
    Batch drawn = new Batch(data, RowMeans.draw(data, BASE_CHAINS, address), 0);
    return new DataFeed(data).open(BASE_CHAINS).read(drawn, 0, BASE_CHAINS);
  }

  private States samples(Sweep sweep) {
    DbmChains chains = new DbmChains(machines, BASE_CHAINS, 1);
    for (int step = 0; step < BASE_STEPS; step++) {
      review();
      chains.step(Address.with(address, step));
      sweep.progress("base rates", step + 1, BASE_STEPS);
    }
    return chains.bottom().visible();
  }

  private void addBase(Units units, States typical) {
    double[] means = new double[units.size()];
    for (int chain = 0; chain < BASE_CHAINS; chain++) {
      ChainStates.addTo(typical, chain, 1.0 / BASE_CHAINS, means);
    }
    VisibleLayer layer = VisibleLayer.of(units);
    layer.biasFor(means, BASE_CHAINS, baseBiases[layers.size()]);
    layers.add(layer);
  }

  private static float[][] zerosLike(float[][] biases) {
    return Arrays.stream(biases).map(bias -> new float[bias.length]).toArray(float[][]::new);
  }

  @Override
  public String base() {
    return base;
  }

  @Override
  public DataSet starts() {
    return Annealing.starts(rows, dbm.deep().layer(0).visible());
  }

  @Override
  public double baseLogZ() {
    double sum = 0;
    for (int layer = 0; layer < baseBiases.length; layer++) {
      float[] bias = baseBiases[layer];
      sum += layers.get(layer).logPartition(new float[bias.length], new Field(0, bias), 0);
    }
    return sum;
  }

  @Override
  public double cyclesPerStep() {
    return machines.stream().mapToDouble(Machine::cyclesPerStep).sum();
  }

  @Override
  public void review() {
    machines.forEach(machine -> machine.sampling().review());
  }

  @Override
  public Annealing.Runs fromBase(int first, int count, long key) {
    Block block = new Block(first, count);
    for (int layer = 1; layer < baseBiases.length; layer += 2) {
      float[][] noInputs = new float[count][baseBiases[layer].length];
      Field field = new Field(1, baseBiases[layer]);
      States states = block.chains.hidden(layer - 1);
      layers.get(layer).draw(noInputs, field, Address.with(key, layer), first, states);
    }
    return block.moved();
  }

  /** The hidden layers begin by an upward pass, and settle while β is still all but 1. */
  @Override
  public Annealing.Runs fromRows(int first, int count, DataSet starts) {
    Block block = new Block(first, count);
    for (int run = 0; run < count; run++) {
      ChainStates.read(starts, first + run, block.chains.bottom().visible(), run);
    }
    block.chains.begin(Address.with(address, -1));
    return block.moved();
  }

  private final class Block implements Annealing.Runs {
    private final DbmChains chains;
    private final Marginal rounded;
    private final float[][] biases = zerosLike(modelBiases);

    Block(int first, int count) {
      chains = new DbmChains(machines, count, 1);
      chains.place(first, count);
      rounded = new Marginal(dbm.deep(), count, chains::upward, chains::downward);
    }

    @Override
    public void logWeights(float beta, double[] out) {
      if (beta == 1) {
        Marginal master = dbm.marginal(out.length);
        master.given(chains::hidden);
        master.logWeights(out);
      } else {
        rounded.logWeights(beta, biasesAt(beta), out);
      }
    }

    @Override
    public void move(float beta, long key) {
      chains.anneal(beta, biasesAt(beta));
      chains.step(key);
      moved();
    }

    Block moved() {
      rounded.given(chains::hidden);
      return this;
    }

    private float[][] biasesAt(float beta) {
      for (int layer = 0; layer < biases.length; layer++) {
        Annealing.blend(beta, baseBiases[layer], modelBiases[layer], biases[layer]);
      }
      return biases;
    }
  }
}
