package io.leancd.core.internal.gradient;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.HalfStepDriver;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.PerThread;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.HiddenMoments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The exact gradient of a batch's mean {@code log P(label | the other cells)} (Larochelle and
 * Bengio 2008): the statistics of each row with its own label, less their mean over the classes as
 * the model predicts them. So its means are already differences.
 */
public final class TargetSlope implements Statistics {
  /** A class that is this sure, either way, moves nothing that a float would hold. */
  private static final float NEGLIGIBLE = 1e-9f;

  private final Parameters parameters;
  private final int firstClass;
  private final ThreadTeam team;
  private final Split split;
  private final SampleStatistics ofInputs;
  private final List<Block> blocks = new ArrayList<>();
  private final PerThread<ClassInputs> scratch = new PerThread<>(ClassInputs::new);

  /** For each row of the batch, the hidden inputs without a label. */
  private final float[][] inputs;

  /**
   * For each row and class: 1 if it is the row's own, less its probability. Zeros without a label.
   */
  private final float[][] errors;

  private int rows;

  public TargetSlope(Feed feed, int capacity, Machine machine, ThreadTeam team) {
    this.team = team;
    parameters = machine.parameters();
    int classes = parameters.visible().classes();
    firstClass = parameters.visible().size() - classes;
    split =
        Split.of(
            capacity, 2 * machine.cyclesPerStep() + 4.0 * classes * parameters.hiddenSize(), team);
    ofInputs = SampleStatistics.of(feed.isReal(), capacity, parameters);
    inputs = new float[capacity][parameters.hiddenBias().length];
    errors = new float[capacity][classes];
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(new Block(feed.open(split.capacity()), machine.newUpwardDriver(split.capacity())));
    }
  }

  /** Takes rows without gaps, in which a missing label is all zeros. */
  public void estimate(Batch batch) {
    rows = batch.size();
    ofInputs.begin(rows);
    team.run(
        split.blocks(),
        split.threads(),
        (block, thread) ->
            blocks.get(block).record(batch, split.first(block, rows), split.size(block, rows)));
    ofInputs.end();
  }

  @Override
  public float[] hiddenMean() {
    return ofInputs.hiddenMean();
  }

  @Override
  public float[][] potentialSlopes() {
    return ofInputs.potentialSlopes();
  }

  /** The other cells are the same under every class, so their biases have no slope. */
  @Override
  public void addGroup(
      int group, float factor, float[][] gradient, float[] visibleMean, int thread) {
    ofInputs.addGroup(group, factor, gradient, visibleMean, thread);
    Arrays.fill(visibleMean, 0);
    int first = group * Weights.GROUP;
    for (int unit = Math.max(first, firstClass);
        unit < Math.min(first + Weights.GROUP, parameters.visible().size());
        unit++) {
      float[] row = gradient[unit - first];
      for (int place = 0; place < rows; place++) {
        float share = errors[place][unit - firstClass] / rows;
        visibleMean[unit - first] += share;
        if (Math.abs(factor * share) > NEGLIGIBLE) {
          Kernels.FLOATS.multiplyAdd(
              factor * share,
              scratch.get(thread).moments(place, unit - firstClass).means(),
              row,
              row,
              row.length);
        }
      }
    }
  }

  @Override
  public double cycles() {
    return ofInputs.cycles();
  }

  /** The hidden layer of a row that is given one of the classes. For one thread. */
  private final class ClassInputs {

    private final HiddenLayer hidden = parameters.hiddenLayer();
    private final HiddenMoments moments = parameters.newMoments();
    private final Field field = new Field(1, parameters.hiddenBias());
    private final float[] sums = new float[parameters.hiddenBias().length];

    private float[] of(int place, int label) {
      Kernels.FLOATS.multiplyAdd(
          1, parameters.weights()[firstClass + label], inputs[place], sums, sums.length);
      return sums;
    }

    double logWeight(int place, int label) {
      return parameters.visibleBias()[firstClass + label]
          + hidden.logPartition(of(place, label), field, 0);
    }

    HiddenMoments moments(int place, int label) {
      return moments.given(of(place, label), field, 0);
    }
  }

  private final class Block {
    private final Feed.Reader reader;
    private final HalfStepDriver up;
    private final ClassInputs given = new ClassInputs();
    private final HiddenMoments difference = parameters.newMoments();
    private final double[] logWeights = new double[parameters.visible().classes()];

    Block(Feed.Reader reader, HalfStepDriver up) {
      this.reader = reader;
      this.up = up;
    }

    void record(Batch batch, int first, int count) {
      States states = reader.read(batch, first, count);
      int[] labels = IntStream.range(0, count).map(chain -> takeLabel(states, chain)).toArray();
      up.restart();
      float[][] sums = up.inputs(states);
      for (int chain = 0; chain < count; chain++) {
        int place = first + chain;
        System.arraycopy(sums[chain], 0, inputs[place], 0, inputs[place].length);
        difference.clear();
        Arrays.fill(errors[place], 0);
        if (labels[chain] >= 0) {
          compare(place, labels[chain]);
        }
        ofInputs.record(states, chain, first, difference);
      }
    }

    private void compare(int place, int own) {
      Arrays.setAll(logWeights, label -> given.logWeight(place, label));
      double total = LogSum.of(logWeights);
      for (int label = 0; label < logWeights.length; label++) {
        errors[place][label] =
            (float) ((label == own ? 1 : 0) - StrictMath.exp(logWeights[label] - total));
        if (Math.abs(errors[place][label]) > NEGLIGIBLE) {
          difference.add(errors[place][label], given.moments(place, label));
        }
      }
    }

    /** Turns a chain's label off, and returns it or −1. */
    private int takeLabel(States states, int chain) {
      if (states.isReal()) {
        int label = Gaps.label(states.values()[chain], parameters.visible());
        Arrays.fill(states.values()[chain], firstClass, states.units(), 0);
        return label;
      }
      int unit = Bits.next(states.bits()[chain], firstClass);
      if (unit >= 0) {
        states.bits()[chain][unit / Long.SIZE] &= ~(1L << unit);
      }
      return unit < 0 ? -1 : unit - firstClass;
    }
  }
}
