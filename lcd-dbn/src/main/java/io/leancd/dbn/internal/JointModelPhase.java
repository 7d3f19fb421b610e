package io.leancd.dbn.internal;

import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.engine.Split;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.io.Snapshot;
import io.leancd.core.internal.train.Batch;
import io.leancd.core.internal.train.Copies;
import io.leancd.core.internal.train.Feed;
import io.leancd.core.internal.train.LayerTask;
import io.leancd.core.internal.train.SampleStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The negative phase of joint training: persistent chains through all layers. */
final class JointModelPhase {
  private final int steps;
  private final long address;
  private final Split split;
  private final List<SampleStatistics> statistics = new ArrayList<>();
  private final List<DbmChains> blocks = new ArrayList<>();

  /** The chains begin at random rows: from noise, their first gradients would undo pretraining. */
  JointModelPhase(LayerTask task, List<Machine> machines) {
    Feed feed = task.feed();
    steps = task.settings().get(TrainingSettings.K);
    address = task.address(Purpose.TRAINING_CHAIN);
    int chains = task.settings().find(TrainingSettings.CHAINS).orElse(task.batchSize());
    double cycles = machines.stream().mapToDouble(Machine::cyclesPerStep).sum();
    split = Split.of(chains, (steps + 1) * cycles, task.workers());
    long start = task.address(Purpose.CHAIN_START);
    int[] order = Copies.shuffled(feed, Address.with(start, 0));
    Batch rows =
        new Batch(
            IntStream.range(0, chains).map(chain -> order[chain % order.length]).toArray(),
            0,
            chains,
            0);
    Feed.Reader reader = feed.open(split.capacity());
    for (int block = 0; block < split.blocks(); block++) {
      DbmChains own = new DbmChains(machines, split.capacity(), 1);
      int first = split.first(block, chains);
      int count = split.size(block, chains);
      own.place(first, count);
      own.begin(reader.read(rows, first, count), Address.with(start, 1));
      blocks.add(own);
    }
    for (int layer = 0; layer < machines.size(); layer++) {
      States below = blocks.get(0).below(layer);
      statistics.add(
          SampleStatistics.of(
              below.isReal(), chains, below.units(), blocks.get(0).hidden(layer).units()));
    }
  }

  /** Advances the chains, and returns the statistics of each weight matrix from the bottom up. */
  List<SampleStatistics> estimate(long update, Workers workers) {
    long key = Address.with(address, update);
    statistics.forEach(layer -> layer.begin(split.chains()));
    workers.run(
        split.blocks(),
        split.threads(),
        (block, thread) -> {
          for (int step = 0; step < steps; step++) {
            workers.heedStop();
            blocks.get(block).step(Address.with(key, step));
          }
          blocks.get(block).record(statistics);
        });
    statistics.forEach(SampleStatistics::end);
    return statistics;
  }

  /** One hidden layer's states in the order of the chains, which no number of threads changes. */
  void describe(int layer, Snapshot snapshot) {
    snapshot.longs(
        "chains",
        blocks.stream()
            .map(block -> block.hidden(layer))
            .flatMap(states -> Arrays.stream(states.bits(), 0, states.chains()))
            .toArray(long[][]::new));
  }
}
