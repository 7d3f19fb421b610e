package io.leancd.spark.internal;

import io.leancd.api.LcdException;
import io.leancd.api.Warning;
import io.leancd.api.spi.Cluster;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * The requests of one job, each as a Spark job of one task. Spark places them, and repeats those of
 * a lost worker.
 */
public final class JobGroup<Q extends Serializable, R extends Serializable>
    implements Cluster.Session<Q, R> {
  private static final Warning SCALAR =
      new Warning(
          "scalar-executors",
          "Some of the cluster's executors run without the vector kernels, to the same bits but"
              + " several times slower; give them Java 17 or later with --add-modules"
              + " jdk.incubator.vector, in spark.executor.extraJavaOptions.");

  private final JavaSparkContext spark;
  private final Broadcast<Parcel<Cluster.Job<Q, R>>> job;
  private final String name = "lcd-" + UUID.randomUUID();

  /** Their threads only wait. */
  private final ExecutorService waiters = Executors.newCachedThreadPool(JobGroup::waiter);

  public JobGroup(JavaSparkContext spark, Cluster.Job<Q, R> job) {
    this.spark = spark;
    Parcel<Cluster.Job<Q, R>> parcel = new Parcel<>(job);
    this.job = CompletableFuture.supplyAsync(() -> spark.broadcast(parcel), waiters).join();
  }

  @Override
  public CompletableFuture<Cluster.Reply<R>> submit(Q request) {
    return CompletableFuture.supplyAsync(() -> reply(run(request)), waiters);
  }

  private Task.Ending<R> run(Q request) {
    try {
      spark.setJobGroup(name, "LCD", true);
      return spark
          .parallelize(List.of(new Parcel<>(request)), 1)
          .map(new Task<>(job))
          .collect()
          .get(0)
          .open();
    } catch (Exception failure) { // Scala throws checked exceptions without declaring them.
      throw new LcdException(
          "The cluster gave up on a task (%s); see its workers' logs, and run again."
              .formatted(String.valueOf(failure.getMessage()).lines().findFirst().orElse("")),
          failure);
    }
  }

  private Cluster.Reply<R> reply(Task.Ending<R> ending) {
    Cluster.Reply<R> reply = ending.reply();
    if (reply == null) {
      throw Objects.requireNonNull(ending.refusal());
    }
    return ending.backend().equals("scalar")
        ? new Cluster.Reply<>(
            reply.value(),
            reply.notes(),
            Stream.concat(reply.warnings().stream(), Stream.of(SCALAR)).toList())
        : reply;
  }

  @Override
  public void close() {
    waiters.shutdown();
    if (!spark.sc().isStopped()) {
      spark.sc().cancelJobGroupAndFutureJobs(name);
      job.unpersist(false);
    }
  }

  /**
   * Spark finds classes through its caller's thread, and the command line's own cannot see them.
   */
  private static Thread waiter(Runnable work) {
    Thread thread = new Thread(work, "lcd-spark");
    thread.setContextClassLoader(JobGroup.class.getClassLoader());
    thread.setDaemon(true);
    return thread;
  }
}
