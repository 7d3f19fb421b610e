package io.leancd.core.internal.train;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.internal.io.Snapshot;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Drives each stage of a run: shuffles, cuts batches, reports, checkpoints, and stops when told.
 */
@Singleton
public final class EpochLoop {
  /** A stage's updates so far, the horizon of its schedule, and the time of this epoch. */
  private static final String POSITION = "position";

  private final Monitor monitor;
  private final Checkpoints checkpoints;
  private final Optional<DataSet> validation;
  private final boolean stacked;

  @Inject
  EpochLoop(Monitor monitor, Checkpoints checkpoints, Settings settings, TrainingJob job) {
    this.monitor = monitor;
    this.validation = job.validation();
    this.checkpoints = checkpoints;
    this.stacked = settings.get(TrainingSettings.HIDDEN).size() > 1;
  }

  /** The last batch of an epoch may be short. */
  static int updatesPerEpoch(Settings settings, int rows) {
    return (rows - 1) / settings.get(TrainingSettings.BATCH) + 1;
  }

  /**
   * Refuses fewer epochs than a checkpoint's last stage has begun. Only that stage's may change.
   */
  public static void requireEnoughEpochs(Checkpoint checkpoint, Settings run, int rows) {
    List<String> stages = checkpoint.stages();
    String stage = stages.isEmpty() ? LayerSettings.prefix(0) : stages.get(stages.size() - 1);
    Settings settings = LayerSettings.of(run, stage);
    long[] position = new long[3];
    checkpoint.restoring(stage).ifPresent(saved -> saved.longs(POSITION, position));
    long begun = Math.floorDiv(position[0] - 1, updatesPerEpoch(settings, rows)) + 1;
    if (begun > settings.get(TrainingSettings.EPOCHS)) {
      throw new BadInputException(
          "The checkpoint is already in epoch %d; ask for at least that many epochs."
              .formatted(begun));
    }
  }

  /**
   * Runs what is left of a stage's epochs, which after a resume may be none, and measures each.
   * Under early stopping, it leaves the learner with the parameters of the best.
   */
  public void run(String stage, Measurable learner, LayerTask task) {
    MonitoredLearner monitored = new MonitoredLearner(learner, task, validation, monitor);
    new Stage(stage, monitored, task.settings(), task.feed().rows(), task.address(Purpose.SHUFFLE))
        .run();
    monitored.finish();
  }

  private final class Stage {
    private final String name;
    private final Learner learner;
    private final int rows;
    private final int batchSize;
    private final int perEpoch;
    private final long total;
    private final long shuffle;
    private long done;
    private long horizon;
    private long epochNanos;

    Stage(String name, Learner learner, Settings settings, int rows, long shuffle) {
      this.name = name;
      this.learner = learner;
      this.rows = rows;
      this.batchSize = settings.get(TrainingSettings.BATCH);
      this.perEpoch = updatesPerEpoch(settings, rows);
      this.total = (long) perEpoch * settings.get(TrainingSettings.EPOCHS);
      this.shuffle = shuffle;
    }

    void run() {
      checkpoints.restore(name, this::describe);
      if (done == 0) {
        horizon = total;
      }
      while (done < total && !learner.hasGivenUp()) {
        runEpoch();
      }
      checkpoints.write(name, this::describe);
    }

    private void runEpoch() {
      long epoch = done / perEpoch;
      long start = System.nanoTime();
      int[] order = Address.permutation(Address.with(shuffle, epoch), rows);
      String task = stacked ? "training " + name : "training";
      while (done / perEpoch == epoch) {
        int from = (int) (done % perEpoch) * batchSize;
        learner.update(new Batch(order, from, Math.min(batchSize, rows - from), done), horizon);
        done++;
        epochNanos += System.nanoTime() - start;
        monitor.progress(task, done, total);
        if (done % perEpoch == 0) {
          report(epoch + 1);
        }
        checkpointOrStop();
        start = System.nanoTime();
      }
    }

    private void report(long epoch) {
      Map<String, Object> figures = new LinkedHashMap<>();
      if (stacked) {
        figures.put("stage", name);
      }
      figures.put("epoch", epoch);
      figures.put("seconds", epochNanos / 1e9);
      epochNanos = 0;
      learner.report(figures);
      EpochReport report = new EpochReport(figures);
      checkpoints.record(report);
      monitor.epoch(report);
    }

    private void checkpointOrStop() {
      boolean cancelled = monitor.isCancelled();
      if (cancelled || checkpoints.isDue()) {
        checkpoints.write(name, this::describe);
      }
      if (cancelled) {
        throw new CancellationException("Stopped after update %d of %d.".formatted(done, total));
      }
    }

    private void describe(Snapshot snapshot) {
      long[] position = {done, horizon, epochNanos};
      snapshot.longs(POSITION, position);
      done = position[0];
      horizon = position[1];
      epochNanos = position[2];
      learner.describe(snapshot);
    }
  }
}
