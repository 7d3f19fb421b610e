package io.leancd.cli.internal.bench.paper;

import com.google.common.base.Throwables;
import io.leancd.api.EpochReport;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;

/**
 * Runs one training in several ways that take turns, a few updates each, so that whatever else
 * slows the machine slows them alike. An epoch's seconds leave out the time spent waiting in the
 * monitor.
 */
final class Relay {
  private final Semaphore baton = new Semaphore(1, true);
  private final long turn;
  private final Monitor outer;

  /** {@code turn} is the number of updates that each way makes before the next goes on. */
  Relay(long turn, Monitor outer) {
    this.turn = turn;
    this.outer = outer;
  }

  /** A result for each way, all checked for the bits of the first. */
  List<Timed> run(Training training, List<Settings> ways) {
    List<CompletableFuture<Timed>> legs =
        ways.stream()
            .map(
                way ->
                    CompletableFuture.supplyAsync(
                        () -> new Leg().run(training.settings(way)),
                        leg -> new Thread(leg, "lcd-bench").start()))
            .toList();
    try {
      CompletableFuture.allOf(legs.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException failed) {
      if (failed.getCause() != null) {
        Throwables.throwIfUnchecked(failed.getCause());
      }
      throw failed;
    }
    List<Timed> runs = legs.stream().map(CompletableFuture::join).toList();
    for (int way = 1; way < ways.size(); way++) {
      if (!runs.get(way).hash().equals(runs.get(0).hash())) {
        throw new LcdException(
            "%s gave other bits than %s; train with --verify to find the unit."
                .formatted(ways.get(way).asMap(), ways.get(0).asMap()));
      }
    }
    return runs;
  }

  private final class Leg implements Monitor {
    private final List<EpochReport> epochs = new ArrayList<>();
    private long updates;

    Timed run(Training training) {
      baton.acquireUninterruptibly();
      try {
        String hash = ModelFiles.weightsHash(training.monitor(this).run());
        return new Timed(hash, updates, epochs);
      } finally {
        baton.release();
      }
    }

    @Override
    public void progress(String task, long done, long total) {
      updates = done;
      if (done % turn == 0) {
        baton.release();
        baton.acquireUninterruptibly();
      }
    }

    @Override
    public void epoch(EpochReport report) {
      epochs.add(report);
    }

    @Override
    public boolean isCancelled() {
      return outer.isCancelled();
    }
  }
}
