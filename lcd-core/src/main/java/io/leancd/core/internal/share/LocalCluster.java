package io.leancd.core.internal.share;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.leancd.api.spi.Cluster;
import java.io.Serializable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** This machine as a cluster: {@code slots} requests at once, each on so many threads. */
public record LocalCluster(int slots, int threads) implements Cluster {
  @Override
  public <Q extends Serializable, R extends Serializable> Session<Q, R> open(Job<Q, R> job) {
    ExecutorService pool =
        Executors.newFixedThreadPool(
            slots,
            new ThreadFactoryBuilder().setNameFormat("lcd-trial-%d").setDaemon(true).build());
    return new Session<>() {
      @Override
      public CompletableFuture<Reply<R>> submit(Q request) {
        return CompletableFuture.supplyAsync(
            () -> job.answer(request, threads, pool::isShutdown), pool);
      }

      @Override
      public void close() {
        pool.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(pool);
      }
    };
  }

  @Override
  public void close() {}
}
