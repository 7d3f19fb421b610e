package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The path through a training's earlier models, with as many steps on each straight line between
 * two of them. Clusters part on it with the shares that they had in training, whereas on the way
 * from a high temperature one cluster can take all runs before the others have appeared.
 */
public final class LadderPath implements Annealing.Path {
  private static final int MOVES_BETWEEN_REVIEWS = 32;

  /** The rungs, and then the model. */
  private final List<Parameters> knots;

  private final List<List<float[]>> knotRows;

  private final Parameters model;
  private final MachineFactory machines;
  private final Optional<DataSet> rows;

  /** The first rung has no weights. */
  public LadderPath(
      List<Parameters> rungs, Parameters model, MachineFactory machines, Optional<DataSet> rows) {
    this.knots = Stream.concat(rungs.stream(), Stream.of(model)).toList();
    this.knotRows = knots.stream().map(Parameters::rows).toList();
    this.model = model;
    this.machines = machines;
    this.rows = rows;
  }

  @Override
  public String base() {
    return "independent columns, by way of the training's ladder";
  }

  @Override
  public DataSet starts() {
    return Annealing.starts(rows, model.visible());
  }

  @Override
  public double baseLogZ() {
    Parameters base = knots.get(0);
    return VisibleLayer.of(base.visible()).logPartition(base.visibleBias())
        + base.hiddenLayer().logPartition(base.hiddenBias());
  }

  @Override
  public double floor() {
    return ModeProbe.floor(machines.on(model));
  }

  @Override
  public float beta(int step, int steps) {
    return (float) step / steps;
  }

  @Override
  public double cyclesPerStep() {
    return 1.5 * Machine.cyclesPerStep(model);
  }

  /** Each block has a machine of its own, and reviews it. */
  @Override
  public void review() {}

  @Override
  public Annealing.Runs fromBase(int first, int count, long key) {
    Block block = new Block(first, count);
    block.chains.drawVisible(key);
    return block;
  }

  @Override
  public Annealing.Runs fromRows(int first, int count, DataSet starts) {
    Block block = new Block(first, count);
    ChainStates.readRows(starts, first, count, block.chains.visible());
    return block;
  }

  private final class Block implements Annealing.Runs {
    private final Parameters blend = model.blank();
    private final List<float[]> blendRows = blend.rows();
    private final Machine machine = machines.on(blend);
    private final Chains chains;
    private float place = Float.NaN;
    private float @Nullable [][] inputs;
    private int moves;

    Block(int first, int count) {
      chains = new Chains(machine, count);
      chains.place(first, count);
      goTo(0);
    }

    @Override
    public void logWeights(float beta, double[] out) {
      if (beta == 1) {
        FreeEnergy master = new FreeEnergy(model);
        Arrays.setAll(out, run -> -master.given(chains.visible(), run).value());
        return;
      }
      goTo(beta);
      for (int run = 0; run < out.length; run++) {
        out[run] =
            chains.visibleLayer().logWeight(chains.visible(), run, blend.visibleBias())
                + chains.hiddenLayer().logPartition(hiddenInputs()[run], chains.hiddenField(), run);
      }
    }

    @Override
    public void move(float beta, long key) {
      if (moves++ % MOVES_BETWEEN_REVIEWS == 0) {
        machine.sampling().review();
      }
      goTo(beta);
      chains.drawHidden(hiddenInputs(), Address.with(key, 0));
      chains.drawVisible(Address.with(key, 1));
      inputs = null;
    }

    @Override
    public Optional<States> visible() {
      return Optional.of(chains.visible());
    }

    private float[][] hiddenInputs() {
      if (inputs == null) {
        inputs = chains.hiddenInputs(chains.visible());
      }
      return inputs;
    }

    private void goTo(float beta) {
      if (beta == place) {
        return;
      }
      float along = beta * (knots.size() - 1);
      int below = Math.min((int) along, knots.size() - 2);
      List<float[]> from = knotRows.get(below);
      List<float[]> to = knotRows.get(below + 1);
      for (int row = 0; row < blendRows.size(); row++) {
        Annealing.blend(along - below, from.get(row), to.get(row), blendRows.get(row));
      }
      machine.weights().roundAll();
      place = beta;
      inputs = null;
    }
  }
}
