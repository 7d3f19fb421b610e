package io.leancd.core.internal.train;

import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.internal.io.SavedState;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** Decides when a run's checkpoint is written. Without a file, it never is. */
public final class Checkpoints {

  private final Optional<Path> file;
  private final Checkpoint checkpoint;
  private final Map<String, Object> identity;
  private final double intervalNanos;
  private long lastWritten = System.nanoTime();

  public Checkpoints(
      Optional<Path> file, Checkpoint checkpoint, Map<String, Object> identity, double seconds) {
    this.file = file;
    this.checkpoint = checkpoint;
    this.identity = identity;
    this.intervalNanos = seconds * 1e9;
  }

  void restore(String stage, Consumer<SavedState> state) {
    checkpoint.restoring(stage).ifPresent(state);
  }

  void record(EpochReport report) {
    checkpoint.record(report);
  }

  /** The last epoch of a stage that was reported; 0 if none was. */
  long lastReported(String stage) {
    return checkpoint.history().stream()
        .filter(report -> stage.equals(report.values().getOrDefault(Metrics.STAGE, stage)))
        .mapToInt(EpochReport::epoch)
        .max()
        .orElse(0);
  }

  boolean isDue() {
    return file.isPresent() && System.nanoTime() - lastWritten >= intervalNanos;
  }

  /** Copies a stage's state as it is now, for {@link #write}. */
  void keep(String stage, Consumer<SavedState> state) {
    if (file.isPresent()) {
      state.accept(checkpoint.saving(stage));
    }
  }

  /** An interrupt asks for this very write, and so must not stop it. */
  void write() {
    boolean interrupted = false;
    try {
      for (boolean written = file.isEmpty(); !written; ) {
        interrupted |= Thread.interrupted();
        written = tryToWrite();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    lastWritten = System.nanoTime();
  }

  private boolean tryToWrite() {
    try {
      checkpoint.write(file.orElseThrow(), identity);
      return true;
    } catch (CancellationException interruptedMeanwhile) {
      return false;
    }
  }
}
