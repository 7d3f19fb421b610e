package io.leancd.core.internal.train;

import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Workers;

/** The gradient of a batch's log-likelihood, with nothing sampled. */
final class ExactGradient implements GradientEstimator {
  private final Workers workers;
  private final DataPhase data;
  private final ExactStatistics model;

  ExactGradient(LayerTask task, Machine machine) {
    workers = task.workers();
    data = new DataPhase(task, machine, 0);
    model = new ExactStatistics(machine.parameters(), workers);
  }

  @Override
  public void estimate(Batch batch) {
    data.begin(batch);
    workers.run(
        data.split().blocks(),
        data.split().threads(),
        (block, thread) -> data.record(block, batch));
    data.statistics().end();
    model.compute();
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
