package io.leancd.core.internal.train;

import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.engine.Split;
import io.leancd.core.internal.io.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * PCD (Tieleman 2008): the chains go on from where the last update left them. They begin from
 * noise, and may be told to begin from it again at every update.
 */
final class PersistentDivergence implements GradientEstimator {
  private final LayerTask task;
  private final int steps;
  private final boolean restart;
  private final Optional<ChainRenewal> renewal;
  private final long address;
  private final long noiseAddress;
  private final DataPhase data;
  private final Split split;
  private final SampleStatistics model;
  private final List<RecordedChains> blocks = new ArrayList<>();

  PersistentDivergence(
      LayerTask task,
      Machine machine,
      int steps,
      int chains,
      boolean restart,
      Optional<ChainRenewal> renewal) {
    this.task = task;
    this.steps = steps;
    this.restart = restart;
    this.renewal = renewal;
    this.address = task.address(Purpose.TRAINING_CHAIN);
    this.noiseAddress = task.address(Purpose.CHAIN_START);
    this.data = new DataPhase(task, machine, steps);
    this.split = Split.of(chains, (steps + 0.5) * machine.cyclesPerStep(), task.workers());
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(new RecordedChains(machine, split.capacity()));
      blocks.get(block).chains().place(split.first(block, chains), split.size(block, chains));
    }
    this.model = task.statistics(blocks.get(0).chains().visible().isReal(), chains);
  }

  @Override
  public void estimate(Batch batch) {
    data.begin(batch);
    model.begin(split.chains());
    // A task has one block of each phase, so that both share a visit to the upward weights.
    int tasks = Math.max(split.blocks(), data.split().blocks());
    task.workers()
        .run(
            tasks,
            Math.max(split.threads(), data.split().threads()),
            (block, thread) -> {
              if (block < split.blocks()) {
                advance(blocks.get(block), batch.update());
              }
              if (block < data.split().blocks()) {
                data.record(block, batch);
              }
            });
    data.statistics().end();
    model.end();
    renewal.ifPresent(due -> blocks.forEach(block -> due.renew(block.chains(), batch, data)));
  }

  private void advance(RecordedChains block, long update) {
    Chains chains = block.chains();
    long key = Address.with(address, update);
    if (restart || update == 0) {
      chains.restart();
      chains.drawNoise(Address.with(noiseAddress, update));
      chains.drawHidden(Address.with(key, 0));
    }
    chains.run(key, steps, task.workers());
    chains.drawHidden(block.record(chains.visible(), model), Address.with(key, 2L * steps));
  }

  @Override
  public Statistics data() {
    return data.statistics();
  }

  @Override
  public Statistics model() {
    return model;
  }

  /** The hidden states in the order of the chains, which no number of threads changes. */
  @Override
  public void describe(Snapshot snapshot) {
    snapshot.longs(
        "chains",
        blocks.stream()
            .map(RecordedChains::chains)
            .flatMap(chains -> Arrays.stream(chains.hidden().bits(), 0, chains.size()))
            .toArray(long[][]::new));
  }
}
