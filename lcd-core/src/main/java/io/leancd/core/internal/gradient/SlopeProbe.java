package io.leancd.core.internal.gradient;

import io.leancd.api.spi.States;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.HalfStepDriver;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenMoments;
import io.leancd.core.internal.update.PotentialAscent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The slope of the log-likelihood along a direction D, at parameters moved along it, by CD-1.
 *
 * <p>A row's slope is {@code s(v₀) − s(v₁)}, where {@code s(v) = c v·D p + c v·Δa + Δb·p} is minus
 * the derivative of the free energy, and {@code p = E[h | v]}. A potential adds its own slopes.
 */
public final class SlopeProbe {
  private final ThreadTeam team;
  private final long address;
  private final Parameters origin;
  private final Machine moved;
  private final Machine direction;
  private final DataPhase rows;
  private final List<Scorer> scorers = new ArrayList<>();
  private final double[] slopes;

  /**
   * Keeps the live parameters and their live direction; call {@link #directionChanged} when that
   * has.
   */
  public SlopeProbe(
      StagePlan plan,
      Feed feed,
      int capacity,
      Parameters origin,
      Parameters along,
      MachineFactory machines,
      ThreadTeam team) {
    this.team = team;
    this.address = plan.address(Purpose.SLOPE_PROBE);
    this.origin = origin;
    this.moved = plan.machine(machines, origin.blank());
    this.direction = plan.machine(machines, along);
    this.rows = new DataPhase(feed, capacity, moved, 2, team);
    this.slopes = new double[capacity];
    rows.blocks().forEach(block -> scorers.add(new Scorer(block)));
  }

  public void directionChanged() {
    direction.weights().roundAll();
    direction.sampling().review();
  }

  public StepSizePolicy.Slope at(float rate, Batch batch) {
    moveTo(rate);
    if (!Float.isFinite(moved.weights().largest())) {
      return new StepSizePolicy.Slope(Double.NaN, Double.POSITIVE_INFINITY);
    }
    long key = Address.with(address, batch.update());
    team.run(
        rows.split().blocks(),
        rows.split().threads(),
        (block, thread) -> {
          Chains chains = rows.blocks().get(block).chains();
          States data = rows.read(block, batch);
          Arrays.fill(slopes, chains.first(), chains.first() + chains.size(), 0);
          chains.drawHidden(scorers.get(block).add(1, data), Address.with(key, 0));
          chains.run(key, 0, 1, team);
          scorers.get(block).add(-1, chains.visible());
        });
    return summarise(batch.size());
  }

  private void moveTo(float rate) {
    List<float[]> from = origin.rows();
    List<float[]> step = direction.parameters().rows();
    List<float[]> to = moved.parameters().rows();
    for (int row = 0; row < to.size(); row++) {
      Kernels.FLOATS.multiplyAdd(
          rate, step.get(row), from.get(row), to.get(row), to.get(row).length);
    }
    PotentialAscent.move(origin, rate, direction.parameters().potential(), moved.parameters());
    moved.weights().roundAll();
    moved.sampling().review();
  }

  /** The mean, and its standard error for independent rows. */
  private StepSizePolicy.Slope summarise(int count) {
    double sum = 0;
    for (int place = 0; place < count; place++) {
      sum += slopes[place];
    }
    double mean = sum / count;
    double squares = 0;
    for (int place = 0; place < count; place++) {
      double share = 1.0 / count * (slopes[place] - mean);
      squares += share * share;
    }
    return new StepSizePolicy.Slope(
        mean, count > 1 ? Math.sqrt(squares * count / (count - 1)) : Double.POSITIVE_INFINITY);
  }

  private final class Scorer {
    private final ChainBlock block;
    private final HalfStepDriver alongDirection =
        direction.newUpwardDriver(rows.split().capacity());
    private final Field hiddenChange =
        new Field(origin.coupling(), direction.parameters().hiddenBias());
    private final float[] change = new float[origin.hiddenBias().length];
    private final float[] unpacked = new float[origin.visibleBias().length];
    private final float[] dot = new float[FloatKernels.DOT_LANES];

    Scorer(ChainBlock block) {
      this.block = block;
    }

    /** Adds {@code sign * s(v)} to each chain's slope, and returns the hidden inputs. */
    float[][] add(int sign, States visible) {
      float[][] inputs = block.chains().hiddenInputs(visible);
      float[][] inputChanges = alongDirection.inputs(visible);
      for (int chain = 0; chain < visible.chains(); chain++) {
        hiddenChange.of(chain, inputChanges[chain], change);
        HiddenMoments moments = block.moments(inputs, chain);
        double hidden = Kernels.FLOATS.dot(change, moments.means(), change.length, dot);
        for (int row = 0; row < moments.slopes().length; row++) {
          hidden +=
              Kernels.FLOATS.dot(
                  direction.parameters().potential()[row],
                  moments.slopes()[row],
                  change.length,
                  dot);
        }
        ChainStates.write(visible, chain, unpacked);
        double bias =
            Kernels.FLOATS.dot(
                unpacked, direction.parameters().visibleBias(), unpacked.length, dot);
        slopes[block.chains().first() + chain] += sign * (hidden + origin.coupling() * bias);
      }
      return inputs;
    }
  }
}
