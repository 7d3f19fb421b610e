package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.spi.HalfStep;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Thresholds;
import io.leancd.api.spi.Work;
import io.leancd.api.spi.Work.Count;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.Layer;
import org.jspecify.annotations.Nullable;

/**
 * One block's half step in one direction: a sampler, the draws that it is given, and the counts.
 */
public final class HalfStepDriver {
  private final Projection projection;
  private final HalfStep step;
  private final int outputs;
  private final BlockThresholds thresholds;
  private final long[][] previous;
  private int comparable;
  private float @Nullable [][] inputs;

  HalfStepDriver(Sampling sampling, Weights.Direction weights, int capacity) {
    projection = new BlockProjection(weights, capacity);
    step = sampling.open(projection);
    outputs = weights.outputs();
    thresholds = new BlockThresholds(outputs);
    previous = new long[capacity][Bits.words(weights.inputs())];
  }

  Work work() {
    return projection.work();
  }

  /** Says that the next states begin new chains, so that they are not counted as flips. */
  public void restart() {
    comparable = 0;
  }

  /** The exact, padded inputs of each chain, valid until the next call. */
  public float[][] inputs(States from) {
    if (inputs == null) {
      inputs = projection.newInputs();
    }
    return inputs(from, inputs);
  }

  /** The same into a matrix of the caller's. */
  float[][] inputs(States from, float[][] into) {
    count(from);
    work().add(Count.EXACT_STEPS, from.chains());
    step.inputs(from, into);
    return into;
  }

  /**
   * Draws a layer, leaving the sampler free to skip inputs if the units allow.
   *
   * @param key the address of this half step
   * @param firstChain the number of the block's first chain among all chains
   */
  public void draw(Layer layer, States from, Field field, long key, int firstChain, States to) {
    if (!layer.isFreeBits()) {
      layer.draw(inputs(from), field, key, firstChain, to);
      return;
    }
    count(from);
    thresholds.field = field;
    thresholds.key = key;
    thresholds.firstChain = firstChain;
    step.decide(from, thresholds, to.bits());
  }

  private void count(States from) {
    Work work = work();
    long chains = from.chains();
    work.add(Count.STEPS, chains);
    work.add(Count.OUTPUTS, chains * outputs);
    work.add(Count.DENSE_MULTIPLY_ADDS, chains * outputs * from.units());
    if (from.isReal()) {
      work.add(Count.REAL_STEPS, chains);
      comparable = 0;
      return;
    }
    long ones = 0;
    long flips = 0;
    for (int chain = 0; chain < chains; chain++) {
      long[] bits = from.bits()[chain];
      long[] before = previous[chain];
      int flipped = 0;
      for (int word = 0; word < bits.length; word++) {
        ones += Long.bitCount(bits[word]);
        flipped += Long.bitCount(bits[word] ^ before[word]);
        before[word] = bits[word];
      }
      flips += chain < comparable ? flipped : 0;
    }
    work.add(Count.ONES, ones);
    work.add(Count.FLIPS, flips);
    work.add(Count.COMPARED, Math.min(chains, comparable) * from.units());
    comparable = from.chains();
  }

  private static final class BlockThresholds implements Thresholds {
    private final float[] values;
    private Field field;
    private long key;
    private int firstChain;

    BlockThresholds(int outputs) {
      values = new float[States.padded(outputs)];
      field = new Field(1, values);
    }

    @Override
    public float[] of(int chain) {
      field.thresholds(chain, Address.with(key, firstChain + chain), values);
      return values;
    }
  }
}
