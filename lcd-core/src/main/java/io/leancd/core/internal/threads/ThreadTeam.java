package io.leancd.core.internal.threads;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.leancd.api.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares numbered tasks between the calling thread and helpers, which start on first need and end
 * on {@link #close}.
 *
 * <p>Each thread begins with its own range of tasks, which keeps their data in its cache, and then
 * takes from the others. Nobody waits for a thread that has not taken a task, and a wait turns into
 * sleep after a moment, so a busy machine slows a job only in proportion.
 */
public final class ThreadTeam implements AutoCloseable {
  /** Rough cycles of work below which one more thread costs more than it gives. */
  private static final double CYCLES_FOR_A_THREAD = 120_000;

  /** Longer than the usual gap between two jobs, as waking a thread takes tens of microseconds. */
  private static final long YIELD_NANOS = 300_000;

  /**
   * One piece of a job. {@code thread} is below the job's thread count, to choose scratch space.
   */
  @FunctionalInterface
  public interface Task {
    void run(int index, int thread);
  }

  private final int limit;
  private final Stop stop;
  private final List<Thread> helpers = new ArrayList<>();
  private volatile @Nullable Job current;
  private volatile boolean closed;

  public ThreadTeam(int limit) {
    this(limit, Monitor.SILENT);
  }

  private ThreadTeam(int limit, Monitor monitor) {
    this.limit = limit;
    this.stop = new Stop(monitor);
  }

  /** Never more threads than processors: they would only make the blocks of chains smaller. */
  public static ThreadTeam of(Optional<Integer> most, Monitor monitor) {
    int processors = Runtime.getRuntime().availableProcessors();
    return new ThreadTeam(Math.min(processors, most.orElse(processors)), monitor);
  }

  public int limit() {
    return limit;
  }

  /** The threads that a job of about this many processor cycles deserves. */
  public int threadsFor(double cycles) {
    return (int) Math.max(1, Math.min(limit, cycles / CYCLES_FOR_A_THREAD));
  }

  /** Whether the job should end at the break that it has reached. Ask outside of tasks. */
  public boolean isStopRequested() {
    return stop.isRequested();
  }

  /**
   * Called between tasks, and by a task that may be long.
   *
   * @throws CancellationException if a stop has been waiting for too long
   */
  public void heedStop() {
    Job job = current;
    if (job == null || Thread.currentThread().equals(job.caller)) {
      stop.look();
    }
    stop.abandonIfOverdue();
  }

  /** Runs all tasks on at most {@code threads} threads, and then throws what any of them threw. */
  public void run(int tasks, int threads, Task task) {
    int used = Math.min(tasks, Math.min(threads, limit));
    if (used <= 1) {
      for (int index = 0; index < tasks; index++) {
        heedStop();
        task.run(index, 0);
      }
      return;
    }
    Job job =
        new Job(
            tasks,
            used,
            (index, thread) -> {
              heedStop();
              task.run(index, thread);
            });
    current = job;
    for (int helper = 1; helper < used; helper++) {
      if (helper > helpers.size()) {
        start(helper);
      }
      LockSupport.unpark(helpers.get(helper - 1));
    }
    job.work(0);
    await(
        () -> {
          job.guarding(stop::look);
          return job.isDone();
        },
        () -> LockSupport.parkNanos(Stop.NANOS_BETWEEN_LOOKS));
    current = null;
    job.rethrow();
  }

  private void start(int number) {
    Thread helper = new Thread(() -> serve(number), "lcd-worker-" + number);
    helper.setDaemon(true);
    helpers.add(helper);
    helper.start();
  }

  private void serve(int number) {
    while (!closed) {
      await(() -> closed || offered(number) != null, LockSupport::park);
      Job job = offered(number);
      if (job != null) {
        job.work(number);
      }
    }
  }

  private @Nullable Job offered(int thread) {
    Job job = current;
    return job != null && thread < job.threads && job.hasUntaken() ? job : null;
  }

  private static void await(BooleanSupplier condition, Runnable sleep) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start < YIELD_NANOS) {
        Thread.yield();
      } else {
        sleep.run();
      }
    }
  }

  /** Ends the helpers. A later job would start new ones. */
  @Override
  public void close() {
    closed = true;
    helpers.forEach(LockSupport::unpark);
    helpers.forEach(Uninterruptibles::joinUninterruptibly);
    helpers.clear();
    closed = false;
  }

  private static final class Job {
    private final Thread caller = Thread.currentThread();
    private final int tasks;
    private final int threads;
    private final Task task;
    private final AtomicIntegerArray takenFromRange;
    private final AtomicInteger untaken;
    private final AtomicInteger unfinished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Job(int tasks, int threads, Task task) {
      this.tasks = tasks;
      this.threads = threads;
      this.task = task;
      this.takenFromRange = new AtomicIntegerArray(threads);
      this.untaken = new AtomicInteger(tasks);
      this.unfinished = new AtomicInteger(tasks);
    }

    void work(int thread) {
      for (int offset = 0; offset < threads; offset++) {
        int range = (thread + offset) % threads;
        int from = (int) ((long) tasks * range / threads);
        int to = (int) ((long) tasks * (range + 1) / threads);
        for (int index = from + takenFromRange.getAndIncrement(range);
            index < to;
            index = from + takenFromRange.getAndIncrement(range)) {
          runOne(index, thread);
        }
      }
    }

    private void runOne(int index, int thread) {
      untaken.decrementAndGet();
      guarding(() -> task.run(index, thread));
      if (unfinished.decrementAndGet() == 0 && thread != 0) {
        LockSupport.unpark(caller);
      }
    }

    /** Keeps a failure until all threads have left the job. */
    void guarding(Runnable work) {
      try {
        work.run();
      } catch (RuntimeException | Error e) {
        failure.compareAndSet(null, e);
      }
    }

    boolean hasUntaken() {
      return untaken.get() > 0;
    }

    boolean isDone() {
      return unfinished.get() == 0;
    }

    void rethrow() {
      Throwable thrown = failure.get();
      if (thrown != null) {
        Throwables.throwIfUnchecked(thrown);
      }
    }
  }
}
