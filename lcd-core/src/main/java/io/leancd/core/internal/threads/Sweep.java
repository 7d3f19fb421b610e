package io.leancd.core.internal.threads;

import io.leancd.api.Monitor;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;

/** Shares numbered items between threads, in rounds between which the monitor is heard. */
public record Sweep(ThreadTeam team, Monitor monitor) {
  /** Rough cycles of one thread's share of a round: some tens of milliseconds. */
  private static final double CYCLES_IN_A_ROUND = 1e8;

  /**
   * Does every item once.
   *
   * @param cycles the rough cost of an item
   * @param worker makes what one thread does to an item, with its own scratch space
   * @throws CancellationException if the monitor cancels
   */
  public void run(String task, int items, double cycles, Supplier<IntConsumer> worker) {
    int threads = Math.max(1, Math.min(items, team.threadsFor(items * cycles)));
    IntConsumer[] perThread = new IntConsumer[threads];
    Arrays.setAll(perThread, thread -> worker.get());
    int round = (int) Math.min(items, threads * Math.ceil(CYCLES_IN_A_ROUND / cycles));
    for (int done = 0; done < items; ) {
      int first = done;
      int count = Math.min(round, items - first);
      team.run(count, threads, (index, thread) -> perThread[thread].accept(first + index));
      done += count;
      progress(task, done, items);
    }
  }

  /** One number for each item. */
  public double[] map(String task, int items, double cycles, Supplier<IntToDoubleFunction> worker) {
    double[] results = new double[items];
    run(
        task,
        items,
        cycles,
        () -> {
          IntToDoubleFunction function = worker.get();
          return item -> results[item] = function.applyAsDouble(item);
        });
    return results;
  }

  /** Tells the monitor, and stops if it has cancelled. */
  public void progress(String task, long done, long total) {
    monitor.progress(task, done, total);
    if (monitor.shouldStop()) {
      throw new CancellationException("Stopped during %s.".formatted(task));
    }
  }
}
