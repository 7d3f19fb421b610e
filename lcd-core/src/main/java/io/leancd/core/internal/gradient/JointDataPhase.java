package io.leancd.core.internal.gradient;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.HalfStepDriver;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.model.DeepMachine;
import io.leancd.core.internal.model.MeanField;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.stages.StageRunner;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.threads.ThreadTeam;
import java.util.ArrayList;
import java.util.List;

/** The positive phase of joint training: a batch's rows, with mean field for the hidden layers. */
final class JointDataPhase {
  private final Feed feed;
  private final int sweeps;
  private final double tolerance;
  private final Split split;
  private final List<SampleStatistics> statistics = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();

  JointDataPhase(
      StageRunner.JointEffort effort,
      Feed feed,
      int rows,
      DeepMachine deep,
      List<Machine> machines,
      ThreadTeam team) {
    this.feed = feed;
    sweeps = effort.sweeps();
    tolerance = effort.tolerance();
    double cycles = machines.stream().mapToDouble(Machine::cyclesPerStep).sum();
    split = Split.of(rows, (sweeps + 1) * cycles, team);
    for (Parameters layer : deep.layers()) {
      boolean real = feed.isReal() || !statistics.isEmpty();
      statistics.add(SampleStatistics.of(real, rows, layer));
    }
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(new Block(deep, machines, split.capacity(), team));
    }
  }

  /** The statistics of each weight matrix, from the bottom up. */
  List<SampleStatistics> estimate(Batch batch, ThreadTeam team) {
    statistics.forEach(layer -> layer.begin(batch.size()));
    team.run(
        split.blocks(),
        split.threads(),
        (block, thread) ->
            blocks
                .get(block)
                .record(batch, split.first(block, batch.size()), split.size(block, batch.size())));
    statistics.forEach(SampleStatistics::end);
    return statistics;
  }

  private final class Block {
    private final Feed.Reader reader;
    private final HalfStepDriver fromVisible;
    private final MeanField meanField;

    /** Statistics may overwrite the probabilities that they are given. */
    private final float[][] copies;

    Block(DeepMachine deep, List<Machine> machines, int capacity, ThreadTeam team) {
      reader = feed.open(capacity);
      fromVisible = machines.get(0).newUpwardDriver(capacity);
      meanField =
          new MeanField(
              deep,
              capacity,
              layer ->
                  (layer == 0 ? fromVisible : machines.get(layer).newUpwardDriver(capacity))
                      ::inputs,
              layer -> {
                HalfStepDriver down = machines.get(layer).newDownwardDriver(capacity);
                return states -> {
                  team.heedStop();
                  return down.inputs(states);
                };
              });
      copies =
          deep.layers().stream()
              .map(layer -> new float[layer.hiddenBias().length])
              .toArray(float[][]::new);
    }

    void record(Batch batch, int first, int count) {
      States below = reader.read(batch, first, count);
      fromVisible.restart();
      meanField.infer(below, sweeps, tolerance);
      for (int layer = 0; layer < copies.length; layer++) {
        States means = meanField.means(layer);
        for (int row = 0; row < count; row++) {
          System.arraycopy(means.values()[row], 0, copies[layer], 0, copies[layer].length);
          statistics.get(layer).record(below, row, first, copies[layer]);
        }
        below = means;
      }
    }
  }
}
