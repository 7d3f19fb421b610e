package io.leancd.core.internal.train;

import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.plan.Pace;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.threads.ThreadTeam;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;

/** Feeds a stage's learner its epochs: reports, checkpoints, and stops when told. */
public final class EpochLoop {
  /** After an update this slow the state is copied, as a stop may not wait for the next one. */
  private static final long SLOW_NANOS = 200_000_000;

  private final StagePlan plan;
  private final String name;
  private final Epochs epochs;
  private final Learner learner;
  private final Assessor assessor;
  private final Checkpoints checkpoints;
  private final ThreadTeam team;
  private final Monitor monitor;
  private final int perEpoch;
  private final long total;
  private long done;
  private long horizon;
  private long epochNanos;

  /** Whether the checkpoint has a copy of the state as it is now. */
  private boolean kept;

  @Inject
  public EpochLoop(
      StagePlan plan,
      Epochs epochs,
      Learner learner,
      Assessor assessor,
      Checkpoints checkpoints,
      ThreadTeam team,
      Monitor monitor) {
    this.plan = plan;
    this.name = plan.stage().name();
    this.epochs = epochs;
    this.learner = learner;
    this.assessor = assessor;
    this.checkpoints = checkpoints;
    this.team = team;
    this.monitor = monitor;
    this.perEpoch = epochs.updatesPerEpoch();
    this.total = (long) perEpoch * plan.pace().epochs();
  }

  /**
   * Runs what is left of the epochs, which after a resume may be none, and measures each.
   *
   * @return the stage's model; under early stopping, that of its best epoch
   */
  public Model run() {
    checkpoints.restore(name, this::describe);
    if (done == 0) {
      horizon = learner.plannedUpdates();
    }
    // A stop may have cut the last epoch's measurements short.
    if (done / perEpoch > checkpoints.lastReported(name)) {
      report();
    }
    if (goesOn()) {
      plan.pace()
          .warning(plan.stacked() ? name + "." : "", learner.finalShare())
          .ifPresent(message -> monitor.warning("rate-has-fallen", message));
      keep();
    }
    while (goesOn()) {
      runEpoch();
    }
    save();
    assessor.finish();
    learner.warning().ifPresent(message -> monitor.warning("coarse-weights", message));
    Model model = learner.model();
    // The trainer's log Z and samples are those of the last epoch, and not of the best.
    return plan.monitoring().patience().isPresent()
        ? model.withTrainingLogZ(OptionalDouble.empty()).withEquilibrium(Optional.empty())
        : model;
  }

  private boolean goesOn() {
    return done < total && !assessor.hasGivenUp();
  }

  private void runEpoch() {
    String label = plan.stacked() ? "training " + name : "training";
    for (long epoch = done / perEpoch; done / perEpoch == epoch; ) {
      long start = System.nanoTime();
      update();
      long nanos = System.nanoTime() - start;
      epochNanos += nanos;
      monitor.progress(label, done, total);
      if (done % perEpoch == 0) {
        report();
      }
      if (team.isStopRequested()) {
        save();
        throw stopped();
      }
      if (checkpoints.isDue()) {
        save();
      } else if (nanos >= SLOW_NANOS) {
        keep();
      }
    }
  }

  private void update() {
    try {
      learner.update(epochs.batch(done), horizon);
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
    long epoch = done / perEpoch;
    Map<String, Object> measured;
    try {
      measured = assessor.measure(epoch, learner.logZ());
    } catch (CancellationException abandoned) {
      save();
      throw stopped();
    }
    Map<String, Object> figures = new LinkedHashMap<>();
    if (plan.stacked()) {
      figures.put(Metrics.STAGE, name);
    }
    figures.put(Metrics.EPOCH, epoch);
    figures.put(Metrics.SECONDS, epochNanos / 1e9);
    learner.report(figures);
    figures.putAll(measured);
    assessor.judge(epoch, figures);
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

  private void describe(SavedState saved) {
    long[] position = {done, horizon, epochNanos};
    saved.longs(Pace.POSITION, position);
    done = position[0];
    horizon = position[1];
    epochNanos = position[2];
    learner.describe(saved);
    assessor.describe(saved);
  }
}
