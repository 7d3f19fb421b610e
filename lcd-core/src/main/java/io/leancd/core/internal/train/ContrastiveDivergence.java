package io.leancd.core.internal.train;

import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Purpose;

/** CD-k (Hinton 2002): each row starts a chain, whose state after k steps stands for the model. */
final class ContrastiveDivergence implements GradientEstimator {
  private final LayerTask task;
  private final int steps;
  private final long address;
  private final DataPhase data;
  private final SampleStatistics model;

  ContrastiveDivergence(LayerTask task, Machine machine, int steps) {
    this.task = task;
    this.steps = steps;
    this.address = task.address(Purpose.TRAINING_CHAIN);
    this.data = new DataPhase(task, machine, steps);
    this.model = task.statistics(data.block(0).chains().visible().isReal(), task.batchSize());
  }

  @Override
  public void estimate(Batch batch) {
    data.begin(batch);
    model.begin(batch.size());
    long key = Address.with(address, batch.update());
    task.workers()
        .run(
            data.split().blocks(),
            data.split().threads(),
            (block, thread) -> {
              Chains chains = data.block(block).chains();
              chains.drawHidden(data.record(block, batch), Address.with(key, 0));
              chains.run(key, steps, task.workers());
              data.block(block).record(chains.visible(), model);
            });
    data.statistics().end();
    model.end();
  }

  @Override
  public Statistics data() {
    return data.statistics();
  }

  @Override
  public Statistics model() {
    return model;
  }
}
