package io.leancd.core.internal.gradient;

import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.model.DbmChains;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.threads.ThreadTeam;
import java.util.ArrayList;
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
  JointModelPhase(
      StagePlan plan, int steps, int chains, Feed feed, List<Machine> machines, ThreadTeam team) {
    this.steps = steps;
    address = plan.address(Purpose.TRAINING_CHAIN);
    double cycles = machines.stream().mapToDouble(Machine::cyclesPerStep).sum();
    split = Split.of(chains, (steps + 1) * cycles, team);
    long start = plan.address(Purpose.CHAIN_START);
    int[] order = Copies.shuffled(feed, Address.with(start, 0));
    Batch rows =
        feed.batch(
            IntStream.range(0, chains).map(chain -> order[chain % order.length]).toArray(), 0);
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
      statistics.add(
          SampleStatistics.of(
              blocks.get(0).below(layer).isReal(), chains, machines.get(layer).parameters()));
    }
  }

  /** Advances the chains, and returns the statistics of each weight matrix from the bottom up. */
  List<SampleStatistics> estimate(long update, ThreadTeam team) {
    long key = Address.with(address, update);
    statistics.forEach(layer -> layer.begin(split.chains()));
    team.run(
        split.blocks(),
        split.threads(),
        (block, thread) -> {
          for (int step = 0; step < steps; step++) {
            team.heedStop();
            blocks.get(block).step(Address.with(key, step));
          }
          blocks.get(block).record(statistics);
        });
    statistics.forEach(SampleStatistics::end);
    return statistics;
  }

  /** One hidden layer's states. */
  void describe(int layer, SavedState saved) {
    saved.states("chains", blocks.stream().map(block -> block.hidden(layer)).toList());
  }
}
