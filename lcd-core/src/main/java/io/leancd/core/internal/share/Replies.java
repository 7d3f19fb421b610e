package io.leancd.core.internal.share;

import com.google.common.base.Throwables;
import io.leancd.api.Monitor;
import io.leancd.api.Warning;
import io.leancd.api.spi.Cluster;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for a cluster on the caller's thread, and tells its monitor each thing once. */
public final class Replies {
  private static final int MILLIS_BETWEEN_LOOKS = 100;
  private static final int LOOKS_WITHOUT_A_WORKER = 200;

  private final Cluster cluster;
  private final Monitor monitor;
  private final Set<Object> told = new HashSet<>();
  private int looksWithoutAWorker;

  public Replies(Cluster cluster, Monitor monitor) {
    this.cluster = cluster;
    this.monitor = monitor;
  }

  /** Returns when the future has ended, or after a moment. */
  public void pause(CompletableFuture<?> until) {
    try {
      until.get(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException thrownByTake) {
      looksWithoutAWorker = 0;
    } catch (TimeoutException notYet) {
      looksWithoutAWorker = cluster.slots() == 0 ? looksWithoutAWorker + 1 : 0;
    }
    if (monitor.shouldStop()) {
      throw new CancellationException("The job was cancelled.");
    }
    if (looksWithoutAWorker == LOOKS_WITHOUT_A_WORKER) {
      tell(
          new Warning(
              "no-workers",
              "The cluster has given this job no worker, so it waits; start one, or check on the"
                  + " master's page that one has the cores and memory free and can reach this"
                  + " machine."));
    }
  }

  /** The value of a reply, whenever it comes. */
  public <R extends Serializable> R take(CompletableFuture<Cluster.Reply<R>> future) {
    do {
      pause(future);
    } while (!future.isDone());
    try {
      Cluster.Reply<R> reply = future.join();
      reply.notes().stream().filter(told::add).forEach(monitor::note);
      reply.warnings().forEach(this::tell);
      return reply.value();
    } catch (CompletionException failed) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(failed.getCause(), failed));
      throw failed;
    }
  }

  private void tell(Warning warning) {
    if (told.add(warning)) {
      warning.tell(monitor);
    }
  }
}
