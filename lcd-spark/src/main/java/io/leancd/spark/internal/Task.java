package io.leancd.spark.internal;

import io.leancd.api.LcdException;
import io.leancd.api.spi.Cluster;
import io.leancd.core.Lcd;
import java.io.Serializable;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** Runs one request on an executor. */
record Task<Q extends Serializable, R extends Serializable>(
    Broadcast<Parcel<Cluster.Job<Q, R>>> job)
    implements Function<Parcel<Q>, Parcel<Task.Ending<R>>> {
  /** A refusal comes back as a value, since Spark would only try it again. */
  record Ending<R extends Serializable>(
      Cluster.@Nullable Reply<R> reply, @Nullable LcdException refusal, String backend)
      implements Serializable {}

  @Override
  public Parcel<Ending<R>> call(Parcel<Q> request) {
    TaskContext context = TaskContext.get();
    try {
      return new Parcel<>(
          new Ending<>(
              job.value().open().answer(request.open(), context.cpus(), context::isInterrupted),
              null,
              Lcd.backend()));
    } catch (LcdException refusal) {
      return new Parcel<>(new Ending<R>(null, refusal, Lcd.backend()));
    }
  }
}
