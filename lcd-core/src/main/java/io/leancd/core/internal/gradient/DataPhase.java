package io.leancd.core.internal.gradient;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.threads.ThreadTeam;
import java.util.ArrayList;
import java.util.List;

/** The positive phase: a batch's rows with their hidden means, in blocks. */
final class DataPhase {
  private final ThreadTeam team;
  private final Split split;
  private final SampleStatistics statistics;
  private final List<ChainBlock> blocks = new ArrayList<>();
  private final List<Feed.Reader> readers = new ArrayList<>();
  private final States[] rows;
  private final float[][][] inputs;

  /** {@code steps} is how many Gibbs steps the blocks run besides, to decide on threads. */
  DataPhase(Feed feed, int capacity, Machine machine, double steps, ThreadTeam team) {
    this.team = team;
    split = Split.of(capacity, (steps + (feed.isReal() ? 2 : 0.5)) * machine.cyclesPerStep(), team);
    statistics = SampleStatistics.of(feed.isReal(), capacity, machine.parameters());
    rows = new States[split.blocks()];
    inputs = new float[split.blocks()][split.capacity()][machine.parameters().hiddenBias().length];
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(new ChainBlock(machine, split.capacity()));
      readers.add(feed.open(split.capacity()));
    }
  }

  Split split() {
    return split;
  }

  List<ChainBlock> blocks() {
    return blocks;
  }

  /** Places a block's chains on its share of the batch, and returns those rows. */
  States read(int block, Batch batch) {
    Chains chains = blocks.get(block).chains();
    chains.place(split.first(block, batch.size()), split.size(block, batch.size()));
    chains.restart();
    rows[block] = readers.get(block).read(batch, chains.first(), chains.size());
    return rows[block];
  }

  Statistics record(Batch batch) {
    statistics.begin(batch.size());
    team.run(
        split.blocks(),
        split.threads(),
        (block, thread) -> {
          States own = read(block, batch);
          blocks
              .get(block)
              .record(own, blocks.get(block).chains().hiddenInputs(own, inputs[block]), statistics);
        });
    statistics.end();
    return statistics;
  }

  /** A block's rows in the recorded batch. */
  States rows(int block) {
    return rows[block];
  }

  /** Their hidden inputs. */
  float[][] inputs(int block) {
    return inputs[block];
  }
}
