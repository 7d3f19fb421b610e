package io.leancd.spark;

import io.leancd.api.spi.Cluster;
import io.leancd.spark.internal.JobGroup;
import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A Spark cluster for LCD's searches, annealing runs and samples.
 *
 * <pre>{@code
 * Search search = Tuning.on(rows).trials(100).cluster(SparkCluster.on(spark.sparkContext())).run();
 * }</pre>
 */
public final class SparkCluster implements Cluster {
  private final JavaSparkContext spark;
  private final boolean ownsSpark;

  private SparkCluster(SparkContext context, boolean ownsSpark) {
    this.spark = JavaSparkContext.fromSparkContext(context);
    this.ownsSpark = ownsSpark;
  }

  /**
   * On an application's own context, whose executors have lcd-spark.jar and any plugins. Closing
   * leaves it running.
   */
  public static SparkCluster on(SparkContext context) {
    return new SparkCluster(context, false);
  }

  /** The same, but closing stops the context. */
  public static SparkCluster owning(SparkContext context) {
    return new SparkCluster(context, true);
  }

  @Override
  public int slots() {
    if (spark.sc().isStopped()) {
      return 0;
    }
    // The driver is listed among the executors.
    boolean hasWorkers = spark.isLocal() || spark.sc().getExecutorMemoryStatus().size() > 1;
    return hasWorkers
        ? Math.max(1, spark.defaultParallelism() / spark.getConf().getInt("spark.task.cpus", 1))
        : 0;
  }

  @Override
  public <Q extends Serializable, R extends Serializable> Session<Q, R> open(Job<Q, R> job) {
    return new JobGroup<>(spark, job);
  }

  @Override
  public void close() {
    if (ownsSpark) {
      spark.stop();
    }
  }
}
