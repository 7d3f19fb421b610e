package io.leancd.core.internal.train;

import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.engine.Rounding;
import io.leancd.core.internal.io.Snapshot;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Drives each stage of a run: shuffles, cuts batches, reports, checkpoints, and stops when told.
 */
public final class EpochLoop {
  /** After an update this slow the state is copied, as a stop may not wait for the next one. */
  private static final long SLOW_NANOS = 200_000_000;

  private final Monitor monitor;
  private final Checkpoints checkpoints;
  private final Optional<DataSet> validation;
  private final boolean stacked;

  public EpochLoop(TrainingJob job, Checkpoints checkpoints) {
    this.monitor = job.monitor();
    this.validation = job.validation();
    this.checkpoints = checkpoints;
    this.stacked = job.settings().get(TrainingSettings.HIDDEN).size() > 1;
  }

  /**
   * Runs what is left of a stage's epochs, which after a resume may be none, and measures each.
   * Under early stopping, it leaves the learner with the parameters of the best.
   */
  public void run(String stage, Measurable learner, LayerTask task) {
    MonitoredLearner monitored = new MonitoredLearner(learner, task, validation, monitor);
    new Stage(stage, monitored, task).run();
    monitored.finish();
    Rounding.warning(learner.layers()).ifPresent(monitor::warning);
  }

  private final class Stage {
    private final String name;
    private final Learner learner;
    private final LayerTask task;
    private final int perEpoch;
    private final long total;
    private long done;
    private long horizon;
    private long epochNanos;

    /** Whether the checkpoint has a copy of the state as it is now. */
    private boolean kept;

    Stage(String name, Learner learner, LayerTask task) {
      this.name = name;
      this.learner = learner;
      this.task = task;
      this.perEpoch = Plan.updatesPerEpoch(task.settings(), task.feed().epochRows());
      this.total = (long) perEpoch * task.settings().get(TrainingSettings.EPOCHS);
    }

    void run() {
      checkpoints.restore(name, this::describe);
      if (done == 0) {
        horizon = (long) perEpoch * Plan.epochs(task.settings());
      }
      // A stop may have cut the last epoch's measurements short.
      if (done / perEpoch > checkpoints.lastReported(name)) {
        report();
      }
      if (goesOn()) {
        Plan.warning(task.settings(), stacked ? name + "." : "").ifPresent(monitor::warning);
        keep();
      }
      while (goesOn()) {
        runEpoch();
      }
      save();
    }

    private boolean goesOn() {
      return done < total && !learner.hasGivenUp();
    }

    private void runEpoch() {
      long epoch = done / perEpoch;
      long start = System.nanoTime();
      int[] order =
          Copies.shuffled(task.feed(), Address.with(task.address(Purpose.SHUFFLE), epoch));
      String label = stacked ? "training " + name : "training";
      int batchSize = task.batchSize();
      while (done / perEpoch == epoch) {
        int from = (int) (done % perEpoch) * batchSize;
        update(new Batch(order, from, Math.min(batchSize, order.length - from), done));
        long nanos = System.nanoTime() - start;
        epochNanos += nanos;
        monitor.progress(label, done, total);
        if (done % perEpoch == 0) {
          report();
        }
        if (task.workers().isStopRequested()) {
          save();
          throw stopped();
        }
        if (checkpoints.isDue()) {
          save();
        } else if (nanos >= SLOW_NANOS) {
          keep();
        }
        start = System.nanoTime();
      }
    }

    private void update(Batch batch) {
      try {
        learner.update(batch, horizon);
      } catch (CancellationException abandoned) {
        // The live state is half updated. Without a copy, the last checkpoint stands.
        if (kept) {
          checkpoints.write();
        }
        throw stopped();
      }
      done++;
      kept = false;
    }

    private void report() {
      Map<String, Object> figures = new LinkedHashMap<>();
      if (stacked) {
        figures.put("stage", name);
      }
      figures.put("epoch", done / perEpoch);
      figures.put("seconds", epochNanos / 1e9);
      try {
        learner.report(figures);
      } catch (CancellationException abandoned) {
        save();
        throw stopped();
      }
      epochNanos = 0;
      EpochReport report = new EpochReport(figures);
      checkpoints.record(report);
      monitor.epoch(report);
    }

    private CancellationException stopped() {
      return new CancellationException("Stopped after update %d of %d.".formatted(done, total));
    }

    private void keep() {
      checkpoints.keep(name, this::describe);
      kept = true;
    }

    private void save() {
      keep();
      checkpoints.write();
    }

    private void describe(Snapshot snapshot) {
      long[] position = {done, horizon, epochNanos};
      snapshot.longs(Plan.POSITION, position);
      done = position[0];
      horizon = position[1];
      epochNanos = position[2];
      learner.describe(snapshot);
    }
  }
}
