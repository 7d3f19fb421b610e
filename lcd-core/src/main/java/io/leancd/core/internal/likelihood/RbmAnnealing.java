package io.leancd.core.internal.likelihood;

import com.google.common.base.Suppliers;
import io.leancd.api.DataSet;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.DataFeed;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The path from independent visible units to an RBM (Salakhutdinov and Murray 2008): weights and
 * hidden biases grow with β, the visible biases move from the base's to the model's, and the hidden
 * layer is summed out of the importance weights.
 *
 * <p>The distributions on the way have the rounded weights that samplers read. The one at β = 1 has
 * the master weights, so that rounding adds variance but no bias.
 */
final class RbmAnnealing implements Annealing.Path {
  private static final int BASE_CHAINS = 128;
  private static final int BASE_STEPS = 200;

  private final Parameters parameters;
  private final Machine machine;
  private final Optional<DataSet> rows;

  private final float[] baseBias;
  private final float[] noInput;
  private final String base;
  private final Supplier<Double> floor;

  RbmAnnealing(Machine machine, long seed, Optional<DataSet> rows, Sweep sweep) {
    this.parameters = machine.parameters();
    this.machine = machine;
    this.rows = rows;
    this.floor = Suppliers.memoize(() -> ModeProbe.floor(machine));
    this.baseBias = new float[parameters.visibleBias().length];
    this.noInput = new float[baseBias.length];
    Optional<DataSet> enough = rows.filter(data -> data.rows() >= Annealing.FEWEST_ROWS);
    DataSet typical = enough.orElseGet(() -> samples(machine, seed, sweep));
    VisibleLayer.of(parameters.visible())
        .biasFor(new DataFeed(typical).means(), typical.rows(), baseBias);
    this.base =
        "the base rates of "
            + (enough.isPresent() ? typical.rows() + " rows" : "the model's samples");
  }

  private static DataSet samples(Machine machine, long seed, Sweep sweep) {
    long key = Address.of(seed, Purpose.ANNEALING, 1);
    Chains chains = new Chains(machine, BASE_CHAINS);
    for (int step = 0; step < BASE_STEPS; step++) {
      machine.sampling().review();
      chains.drawVisible(Address.with(key, 2L * step));
      chains.drawHidden(Address.with(key, 2L * step + 1));
      sweep.progress("base rates", step + 1, BASE_STEPS);
    }
    return DataSet.of(
        IntStream.range(0, BASE_CHAINS)
            .mapToObj(chain -> ChainStates.row(chains.visible(), chain))
            .toArray(float[][]::new));
  }

  @Override
  public String base() {
    return base;
  }

  @Override
  public DataSet starts() {
    return Annealing.starts(rows, parameters.visible());
  }

  @Override
  public double baseLogZ() {
    return VisibleLayer.of(parameters.visible()).logPartition(baseBias)
        + parameters.hiddenLayer().logPartition(new float[parameters.hiddenBias().length]);
  }

  @Override
  public double floor() {
    return floor.get();
  }

  @Override
  public double cyclesPerStep() {
    return machine.cyclesPerStep();
  }

  @Override
  public void review() {
    machine.sampling().review();
  }

  @Override
  public Annealing.Runs fromBase(int first, int count, long key) {
    Block block = new Block(first, count);
    float[][] noInputs = new float[count][];
    Arrays.fill(noInputs, noInput);
    block
        .chains
        .visibleLayer()
        .draw(noInputs, new Field(0, baseBias), key, first, block.chains.visible());
    return block;
  }

  @Override
  public Annealing.Runs fromRows(int first, int count, DataSet starts) {
    Block block = new Block(first, count);
    for (int run = 0; run < count; run++) {
      ChainStates.read(starts, first + run, block.chains.visible(), run);
    }
    return block;
  }

  private final class Block implements Annealing.Runs {
    private final Chains chains;
    private final FreeEnergy master = new FreeEnergy(parameters);
    private final float[] visibleBias = new float[baseBias.length];
    private final float[] hiddenBias = new float[parameters.hiddenBias().length];
    private float @Nullable [][] inputs;

    Block(int first, int count) {
      chains = new Chains(machine, count);
      chains.place(first, count);
      chains.visibleField().setBiases(visibleBias);
      chains.hiddenField().setBiases(hiddenBias);
    }

    @Override
    public void logWeights(float beta, double[] out) {
      if (beta == 1) {
        Arrays.setAll(out, run -> -master.given(chains.visible(), run).value());
        return;
      }
      setFields(beta);
      for (int run = 0; run < out.length; run++) {
        out[run] =
            chains.visibleLayer().logWeight(chains.visible(), run, visibleBias)
                + chains.hiddenLayer().logPartition(hiddenInputs()[run], chains.hiddenField(), run);
      }
    }

    @Override
    public void move(float beta, long key) {
      setFields(beta);
      chains.drawHidden(hiddenInputs(), Address.with(key, 0));
      chains.drawVisible(Address.with(key, 1));
      inputs = null;
    }

    private float[][] hiddenInputs() {
      if (inputs == null) {
        inputs = chains.hiddenInputs(chains.visible());
      }
      return inputs;
    }

    private void setFields(float beta) {
      Annealing.blend(beta, baseBias, parameters.visibleBias(), visibleBias);
      Arrays.fill(hiddenBias, 0);
      Annealing.blend(beta, hiddenBias, parameters.hiddenBias(), hiddenBias);
      chains.visibleField().setGain(beta);
      chains.hiddenField().setGain(beta * parameters.coupling());
    }
  }
}
