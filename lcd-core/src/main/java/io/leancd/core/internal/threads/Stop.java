package io.leancd.core.internal.threads;

import io.leancd.api.Monitor;
import java.util.concurrent.CancellationException;

/**
 * A job's request to stop. The job ends at its next natural break if that comes soon, and is
 * otherwise abandoned where it stands. Only the thread that started the job asks the monitor.
 */
final class Stop {
  static final long NANOS_BETWEEN_LOOKS = 50_000_000;

  /** How long work may go on in the hope of a break. */
  private static final long GRACE_NANOS = 750_000_000;

  private final Monitor monitor;
  private long lastLook = System.nanoTime();
  private boolean requested;
  private long requestedAt;
  private volatile boolean overdue;

  Stop(Monitor monitor) {
    this.monitor = monitor;
  }

  boolean isRequested() {
    lastLook = System.nanoTime();
    if (!requested && monitor.shouldStop()) {
      requested = true;
      requestedAt = lastLook;
    }
    return requested;
  }

  /** Cheap enough to call at every Gibbs step. */
  void look() {
    if (System.nanoTime() - lastLook >= NANOS_BETWEEN_LOOKS && isRequested()) {
      overdue = lastLook - requestedAt >= GRACE_NANOS;
    }
  }

  /** For any thread. */
  void abandonIfOverdue() {
    if (overdue) {
      throw new CancellationException("Stopped in the middle of the work.");
    }
  }
}
