package io.leancd.core.testing;

import io.leancd.api.Monitor;
import io.leancd.api.spi.Cluster;
import io.leancd.core.internal.share.LocalCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A cluster in this process, which shares nothing with its caller but serialized bytes and repeats
 * its second request.
 */
public final class DistantCluster implements Cluster {
  public final AtomicInteger requests = new AtomicInteger();
  private final LocalCluster workers;

  public DistantCluster(int slots) {
    workers = new LocalCluster(slots, 1);
  }

  @Override
  public int slots() {
    return workers.slots();
  }

  @Override
  public <Q extends Serializable, R extends Serializable> Session<Q, R> open(Job<Q, R> job) {
    Job<Q, R> there = sent(job);
    return workers.open(
        (request, threads, monitor) -> {
          if (requests.getAndIncrement() == 1) {
            there.run(sent(request), threads, Monitor.SILENT);
          }
          return sent(there.run(sent(request), threads, monitor));
        });
  }

  @Override
  public void close() {}

  @SuppressWarnings("unchecked")
  private static <T> T sent(T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(value);
      }
      return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }
}
