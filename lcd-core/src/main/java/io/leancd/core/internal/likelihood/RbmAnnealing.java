package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.States;
import io.leancd.core.Estimate;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Field;
import io.leancd.core.internal.engine.Layer;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.train.DataFeed;
import java.util.Arrays;
import java.util.Optional;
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
  private final Annealing annealing;
  private final float[] baseBias;
  private final float[] noInput;
  private final String base;

  RbmAnnealing(Parameters parameters, EngineContext context, Optional<DataSet> rows, Sweep sweep) {
    this.parameters = parameters;
    this.machine = context.machine(parameters);
    this.rows = rows;
    this.baseBias = new float[parameters.visibleBias().length];
    this.noInput = new float[baseBias.length];
    Optional<DataSet> enough = rows.filter(data -> data.rows() >= Annealing.FEWEST_ROWS);
    DataSet typical = enough.orElseGet(() -> samples(machine, context.settings(), sweep));
    Layer.of(parameters.visible()).biasFor(new DataFeed(typical).means(), typical.rows(), baseBias);
    this.base =
        "the base rates of "
            + (enough.isPresent() ? typical.rows() + " rows" : "the model's samples");
    this.annealing = new Annealing(this, context.settings(), sweep);
  }

  private static DataSet samples(Machine machine, Settings settings, Sweep sweep) {
    long key = Address.of(settings.get(TrainingSettings.SEED), Purpose.ANNEALING, 1);
    Chains chains = new Chains(machine, BASE_CHAINS);
    for (int step = 0; step < BASE_STEPS; step++) {
      machine.sampling().review();
      chains.drawVisible(Address.with(key, 2L * step));
      chains.drawHidden(Address.with(key, 2L * step + 1));
      sweep.progress("base rates", step + 1, BASE_STEPS);
    }
    States visible = chains.visible();
    return visible.isReal()
        ? DataSet.of(
            Arrays.stream(visible.values())
                .map(row -> Arrays.copyOf(row, visible.units()))
                .toArray(float[][]::new))
        : DataSet.ofBits(visible.bits(), visible.units());
  }

  Estimate forward() {
    return annealing.forward(base);
  }

  Estimate reverse() {
    return annealing.reverse(Annealing.starts(rows, parameters.visible()), base);
  }

  @Override
  public double baseLogZ() {
    return Layer.of(parameters.visible()).logPartition(noInput, new Field(0, baseBias), 0)
        + parameters.hiddenSize() * StrictMath.log(2);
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
      FreeEnergy.copyRow(starts, first + run, block.chains.visible(), run);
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
