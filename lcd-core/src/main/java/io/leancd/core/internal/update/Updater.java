package io.leancd.core.internal.update;

import io.leancd.api.LcdException;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.PackedMatrix;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves a machine's parameters along the direction of an update, and rounds its weights anew. */
public final class Updater {
  /** Beyond this the quantum exceeds 1, and sampling means nothing. */
  private static final double LARGEST_WEIGHT = PackedMatrix.LARGEST;

  private static final float LARGEST_BIAS = 1e15f;

  /** Tasks for each thread: enough to even out the load, few enough to be cheap to hand out. */
  private static final int TASKS_PER_THREAD = 16;

  private final Machine machine;
  private final Parameters parameters;
  private final ThreadTeam team;
  private final Ascent ascent;
  private final VisibleLayer visibleLayer;
  private final boolean symmetric;
  private final @Nullable PotentialAscent potential;
  private @Nullable Parameters stored;
  private Optional<Whitening> whitening = Optional.empty();

  /** {@code visibleMeans} are those of the training rows, for centring. */
  public Updater(UpdateRule rule, Machine machine, double[] visibleMeans, ThreadTeam team) {
    this(rule, machine, team, new Ascent(rule, machine, visibleMeans));
  }

  /**
   * For the next weights up in a deep machine; update {@code below} first. Its visible bias moves
   * only by what centring adds to the bias of the layer that the two share.
   */
  public Updater(UpdateRule rule, Machine machine, Updater below) {
    this(rule, machine, below.team, new Ascent(rule, machine, below.ascent));
  }

  private Updater(UpdateRule rule, Machine machine, ThreadTeam team, Ascent ascent) {
    this.machine = machine;
    this.parameters = machine.parameters();
    this.team = team;
    this.ascent = ascent;
    this.potential = ascent.potential().orElse(null);
    this.symmetric = rule.symmetric();
    this.visibleLayer = VisibleLayer.of(parameters.visible());
  }

  /** Makes every direction pass through this. */
  public void whitenBy(Whitening evener) {
    whitening = Optional.of(evener);
  }

  /** Makes the gradient this live one plus so much of the likelihood's. */
  public void addSlope(Statistics slope, float generativeWeight) {
    ascent.addSlope(slope, generativeWeight);
  }

  /** A whole update in one pass over the weights, for a rate that is known beforehand. */
  public void update(Statistics data, Statistics model, long update, float rate) {
    if (whitening.isPresent()) {
      direct(data, model, update);
      move(update, rate);
      return;
    }
    Ascent.RowSink move = (unit, direction) -> moveRow(rate, direction, unit);
    ascent.begin(data, model, update);
    forEachGroup(
        data.cycles() + model.cycles(),
        (group, thread) -> {
          ascent.group(group, data, model, move, thread);
          machine.weights().roundGroup(group);
        });
    ascent.end();
    finish(ascent.visibleDirection(), ascent.hiddenDirection(), update, rate);
  }

  /** Where {@link #direct} writes. Only a step size that looks ahead pays for it. */
  public Parameters direction() {
    if (stored == null) {
      stored = parameters.blank();
    }
    return stored;
  }

  /** That of the last {@link #direct}. */
  public GradientTrace gradient() {
    return ascent.trace();
  }

  /** The first half of {@link #update}: finds the gradient and the direction, and moves nothing. */
  public void direct(Statistics data, Statistics model, long update) {
    Parameters direction = direction();
    ascent.trace();
    Ascent.RowSink keep =
        (unit, row) -> System.arraycopy(row, 0, direction.weights()[unit], 0, row.length);
    ascent.begin(data, model, update);
    forEachGroup(
        data.cycles() + model.cycles(),
        (group, thread) -> ascent.group(group, data, model, keep, thread));
    ascent.end();
    System.arraycopy(
        ascent.visibleDirection(), 0, direction.visibleBias(), 0, direction.visibleBias().length);
    System.arraycopy(
        ascent.hiddenDirection(), 0, direction.hiddenBias(), 0, direction.hiddenBias().length);
    for (int row = 0; potential != null && row < direction.potential().length; row++) {
      System.arraycopy(
          potential.direction()[row],
          0,
          direction.potential()[row],
          0,
          direction.hiddenBias().length);
    }
    whitening.ifPresent(evener -> evener.apply(direction, machine.upwardGain()));
  }

  /** The second half. Both together give the bits of {@link #update}. */
  public void move(long update, float rate) {
    Parameters direction = direction();
    float[][] weights = parameters.weights();
    forEachGroup(
        0,
        (group, thread) -> {
          for (int unit = group * Weights.GROUP;
              unit < Math.min(weights.length, (group + 1) * Weights.GROUP);
              unit++) {
            moveRow(rate, direction.weights()[unit], unit);
          }
          machine.weights().roundGroup(group);
        });
    finish(direction.visibleBias(), direction.hiddenBias(), update, rate);
  }

  /** Goes back to earlier parameters, without momentum. */
  public void revert(Parameters earlier) {
    parameters.copyFrom(earlier);
    machine.weights().roundAll();
    ascent.halt();
  }

  private void forEachGroup(double gradientCycles, ThreadTeam.Task task) {
    int groups = machine.weights().groups();
    int threads =
        team.threadsFor(
            gradientCycles + (double) groups * Weights.GROUP * parameters.hiddenBias().length);
    int tasks = Math.min(groups, threads * TASKS_PER_THREAD);
    team.run(
        tasks,
        threads,
        (index, thread) -> {
          for (int group = groups * index / tasks; group < groups * (index + 1) / tasks; group++) {
            task.run(group, thread);
          }
        });
  }

  private void moveRow(float rate, float[] direction, int unit) {
    float[] row = parameters.weights()[unit];
    add(rate, direction, row);
    if (potential != null) {
      potential.rescale(row);
    }
  }

  private void finish(float[] visibleDirection, float[] hiddenDirection, long update, float rate) {
    add(rate, visibleDirection, parameters.visibleBias());
    add(rate, hiddenDirection, parameters.hiddenBias());
    if (potential != null) {
      potential.move(rate);
    }
    if (symmetric) {
      Symmetry.impose(parameters);
    }
    machine.weights().commit();
    boolean sane =
        machine.weights().largest() <= LARGEST_WEIGHT * Math.max(1, visibleLayer.scale())
            && isSane(parameters.visibleBias())
            && isSane(parameters.hiddenBias())
            && Arrays.stream(parameters.potential()).allMatch(Updater::isSane);
    if (!sane) {
      throw new LcdException(
          "Training diverged at update %d, with a rate of %s: the parameters grew without bound. %s"
              .formatted(update + 1, rate, visibleLayer.remedyForDivergence()));
    }
  }

  private static boolean isSane(float[] biases) {
    for (float bias : biases) {
      if (!(Math.abs(bias) < LARGEST_BIAS)) {
        return false;
      }
    }
    return true;
  }

  private static void add(float rate, float[] direction, float[] to) {
    Kernels.FLOATS.multiplyAdd(rate, direction, to, to, to.length);
  }

  /** Names the parameters and the optimizer's state. */
  public void describe(SavedState saved) {
    parameters.describe(saved);
    ascent.describe(saved.under("optimizer"));
    if (saved.isRestoring()) {
      machine.weights().roundAll();
    }
  }
}
