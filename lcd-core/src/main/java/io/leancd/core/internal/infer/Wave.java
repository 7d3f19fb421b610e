package io.leancd.core.internal.infer;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Start;
import io.leancd.core.internal.model.ModelChains;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.units.ChainStates;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.ObjIntConsumer;

/**
 * The chains that are alive at once, shared out between threads. A long job is a row of waves. A
 * chain's path depends on its number alone, and so not on the size of a wave.
 */
final class Wave {
  /** Steps between two reviews of the sampler, and two reports of progress. */
  private static final int STRIDE = 10;

  // The draws that frame a chain's steps take coordinates that no half step has.
  private static final int NOISE = -1;
  private static final int GIVEN_CELLS = -2;
  private static final int DESCENT = -3;
  private static final int SHOWN = -4;

  private final InferenceJob job;
  private final List<Machine> machines;
  private final Split split;
  private final List<ModelChains> blocks = new ArrayList<>();
  private final long address;
  private final LongConsumer progress;
  private final float[][] rows;

  /** An RBM whose chains restarted in training fits only chains that begin as those did. */
  private final boolean fromVisibleNoise;

  private int size;
  private long step;
  private long done;

  /** {@code progress} hears the steps so far, summed over the chains of all waves. */
  Wave(InferenceJob job, long address, int capacity, float temperature, LongConsumer progress) {
    this.job = job;
    this.machines = job.prepared().machines(job.machines());
    job.prepared().layers().stream()
        .flatMap(layer -> layer.roundingWarning().stream())
        .findFirst()
        .ifPresent(message -> job.monitor().warning("coarse-weights", message));
    double cycles = machines.stream().mapToDouble(Machine::cyclesPerStep).sum();
    this.split = Split.of(capacity, STRIDE * cycles, job.team());
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(job.prepared().chains(machines, split.capacity(), temperature));
    }
    this.address = address;
    this.progress = progress;
    this.fromVisibleNoise = job.model().fittedSteps().isPresent();
    this.rows = new float[capacity][States.padded(job.visible().size())];
  }

  /** Replaces the chains by {@code count} new ones, numbered from {@code first}. */
  void begin(int first, int count, Optional<Start> start) {
    size = count;
    step = 0;
    for (int block = 0; block < blocks.size(); block++) {
      blocks.get(block).place(first + split.first(block, count), split.size(block, count));
    }
    long key = key(0);
    forEachBlock(
        (chains, offset) -> {
          if (fromVisibleNoise) {
            chains.bottom().drawNoise(Address.with(key, NOISE));
          } else {
            chains.bottom().drawFromHiddenNoise(Address.with(key, NOISE));
          }
          start.ifPresent(given -> given.apply(chains.bottom(), Address.with(key, GIVEN_CELLS)));
          chains.begin(key);
        });
    count(1);
  }

  void advance(long steps) {
    advance(steps, (chains, offset, key) -> {});
  }

  /** A draw of each chain's visible units, padded and valid until the next call. */
  float[][] draws() {
    long key = key(step);
    forEachBlock(
        (chains, offset) -> {
          chains.descend(Address.with(key, DESCENT));
          chains.bottom().drawVisible(Address.with(key, SHOWN));
          States states = chains.bottom().visible();
          for (int chain = 0; chain < states.chains(); chain++) {
            ChainStates.write(states, chain, rows[offset + chain]);
          }
        });
    return rows;
  }

  /** The expected values of {@link #draws}, given the hidden states. */
  float[][] means() {
    long key = key(step);
    forEachBlock((chains, offset) -> writeMeans(chains, offset, key));
    return rows;
  }

  /** Takes more steps, and returns each chain's sum of the {@link #means} after each. */
  double[][] summedMeans(int steps) {
    double[][] sums = new double[size][job.visible().size()];
    advance(
        steps,
        (chains, offset, key) -> {
          writeMeans(chains, offset, key);
          for (int chain = offset; chain < offset + chains.bottom().size(); chain++) {
            double[] sum = sums[chain];
            float[] mean = rows[chain];
            for (int unit = 0; unit < sum.length; unit++) {
              sum[unit] += mean[unit];
            }
          }
        });
    return sums;
  }

  private void writeMeans(ModelChains chains, int offset, long key) {
    chains.descend(Address.with(key, DESCENT));
    chains.bottom().visibleMeans(rows, offset);
  }

  @FunctionalInterface
  private interface AfterStep {
    void observe(ModelChains chains, int offset, long key);
  }

  private void advance(long steps, AfterStep observer) {
    for (long end = step + steps; step < end; ) {
      long from = step;
      long to = Math.min(end, from + STRIDE);
      forEachBlock(
          (chains, offset) -> {
            for (long next = from + 1; next <= to; next++) {
              chains.step(key(next));
              observer.observe(chains, offset, key(next));
            }
          });
      step = to;
      count(to - from);
    }
  }

  /** Gives each block that has chains the place of its first one in the wave. */
  private void forEachBlock(ObjIntConsumer<ModelChains> task) {
    job.team()
        .run(
            blocks.size(),
            split.threads(),
            (block, thread) -> {
              if (split.size(block, size) > 0) {
                task.accept(blocks.get(block), split.first(block, size));
              }
            });
  }

  private void count(long steps) {
    machines.forEach(machine -> machine.sampling().review());
    done += steps * size;
    progress.accept(done);
  }

  private long key(long stepNumber) {
    return Address.with(address, stepNumber);
  }
}
