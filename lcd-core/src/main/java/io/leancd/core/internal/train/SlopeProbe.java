package io.leancd.core.internal.train;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.Field;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Pass;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The slope of the log-likelihood along a direction D, at parameters moved along it, by CD-1.
 *
 * <p>A row's slope is {@code s(v₀) − s(v₁)}, where {@code s(v) = c v·D p + c v·Δa + Δb·p} is minus
 * the derivative of the free energy, and {@code p = P(h | v)}.
 */
final class SlopeProbe {
  private final LayerTask task;
  private final Parameters origin;
  private final Machine moved;
  private final Machine direction;
  private final DataPhase rows;
  private final List<Scorer> scorers = new ArrayList<>();
  private final double[] slopes;

  SlopeProbe(LayerTask task, Parameters origin) {
    this.task = task;
    this.origin = origin;
    this.moved = task.machine(new Parameters(task.visible(), task.hidden()));
    this.direction = task.machine(new Parameters(task.visible(), task.hidden()));
    this.rows = new DataPhase(task, moved, 2);
    this.slopes = new double[task.batchSize()];
    for (int block = 0; block < rows.split().blocks(); block++) {
      scorers.add(new Scorer(rows.block(block)));
    }
  }

  /** Where to write the direction; call {@link #directionChanged} afterwards. */
  Parameters direction() {
    return direction.parameters();
  }

  void directionChanged() {
    direction.weights().roundAll();
    direction.sampling().review();
  }

  StepSizePolicy.Slope at(float rate, Batch batch) {
    moveTo(rate);
    if (!Float.isFinite(moved.weights().largest())) {
      return new StepSizePolicy.Slope(Double.NaN, Double.POSITIVE_INFINITY);
    }
    long key = Address.with(task.address(Purpose.SLOPE_PROBE), batch.update());
    task.workers()
        .run(
            rows.split().blocks(),
            rows.split().threads(),
            (block, thread) -> {
              Chains chains = rows.block(block).chains();
              States data = rows.read(block, batch);
              Arrays.fill(slopes, chains.first(), chains.first() + chains.size(), 0);
              chains.drawHidden(scorers.get(block).add(1, data), Address.with(key, 0));
              chains.run(key, 1, task.workers());
              scorers.get(block).add(-1, chains.visible());
            });
    return summarise(batch.size());
  }

  private void moveTo(float rate) {
    Parameters step = direction.parameters();
    Parameters to = moved.parameters();
    for (int unit = 0; unit < to.weights().length; unit++) {
      Kernels.FLOATS.multiplyAdd(
          rate,
          step.weights()[unit],
          origin.weights()[unit],
          to.weights()[unit],
          to.hiddenBias().length);
    }
    Kernels.FLOATS.multiplyAdd(
        rate, step.visibleBias(), origin.visibleBias(), to.visibleBias(), to.visibleBias().length);
    Kernels.FLOATS.multiplyAdd(
        rate, step.hiddenBias(), origin.hiddenBias(), to.hiddenBias(), to.hiddenBias().length);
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
    private final RecordedChains block;
    private final Pass alongDirection = direction.newUpwardPass(rows.split().capacity());
    private final Field hiddenChange =
        new Field(origin.coupling(), direction.parameters().hiddenBias());
    private final float[] change = new float[origin.hiddenBias().length];
    private final float[] unpacked = new float[origin.visibleBias().length];
    private final float[] dot = new float[FloatKernels.DOT_LANES];

    Scorer(RecordedChains block) {
      this.block = block;
    }

    /** Adds {@code sign * s(v)} to each chain's slope, and returns the hidden inputs. */
    float[][] add(int sign, States visible) {
      float[][] inputs = block.chains().hiddenInputs(visible);
      float[][] inputChanges = alongDirection.inputs(visible);
      for (int chain = 0; chain < visible.chains(); chain++) {
        hiddenChange.of(chain, inputChanges[chain], change);
        double hidden =
            Kernels.FLOATS.dot(change, block.probabilities(inputs, chain), change.length, dot);
        double bias =
            Kernels.FLOATS.dot(
                values(visible, chain), direction.parameters().visibleBias(), unpacked.length, dot);
        slopes[block.chains().first() + chain] += sign * (hidden + origin.coupling() * bias);
      }
      return inputs;
    }

    private float[] values(States visible, int chain) {
      if (visible.isReal()) {
        return visible.values()[chain];
      }
      Bits.unpack(visible.bits()[chain], visible.units(), unpacked);
      return unpacked;
    }
  }
}
