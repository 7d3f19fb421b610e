package io.leancd.dbn.internal;

import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Pass;
import io.leancd.core.internal.engine.Split;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.train.Batch;
import io.leancd.core.internal.train.Feed;
import io.leancd.core.internal.train.LayerTask;
import io.leancd.core.internal.train.SampleStatistics;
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

  JointDataPhase(LayerTask task, DeepMachine deep, List<Machine> machines) {
    feed = task.feed();
    sweeps = task.settings().get(DbmTrainer.SWEEPS);
    tolerance = task.settings().get(DbmTrainer.TOLERANCE);
    int rows = task.batchSize();
    double cycles = machines.stream().mapToDouble(Machine::cyclesPerStep).sum();
    split = Split.of(rows, (sweeps + 1) * cycles, task.workers());
    for (Parameters layer : deep.layers()) {
      boolean real = feed.isReal() || !statistics.isEmpty();
      statistics.add(SampleStatistics.of(real, rows, layer.visible().size(), layer.hiddenSize()));
    }
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(new Block(deep, machines, split.capacity(), task.workers()));
    }
  }

  /** The statistics of each weight matrix, from the bottom up. */
  List<SampleStatistics> estimate(Batch batch, Workers workers) {
    statistics.forEach(layer -> layer.begin(batch.size()));
    workers.run(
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
    private final Pass fromVisible;
    private final MeanField meanField;

    /** Statistics may overwrite the probabilities that they are given. */
    private final float[][] copies;

    Block(DeepMachine deep, List<Machine> machines, int capacity, Workers workers) {
      reader = feed.open(capacity);
      fromVisible = machines.get(0).newUpwardPass(capacity);
      meanField =
          new MeanField(
              deep,
              capacity,
              layer ->
                  (layer == 0 ? fromVisible : machines.get(layer).newUpwardPass(capacity))::inputs,
              layer -> {
                Pass down = machines.get(layer).newDownwardPass(capacity);
                return states -> {
                  workers.heedStop();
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
