package io.leancd.api.spi;

import io.leancd.api.Monitor;
import io.leancd.api.Warning;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Machines among which trials, annealing runs and chains are shared out. The engine splits the work
 * so that no result depends on where, when or how often a piece is run; a cluster only has to run
 * each. All of its machines must have the same release and plugins.
 */
public interface Cluster extends AutoCloseable {
  /** About how many requests can run at once just now; 0 while there is no worker. */
  int slots();

  /** Sends a job to the workers, once for all of its requests. */
  <Q extends Serializable, R extends Serializable> Session<Q, R> open(Job<Q, R> job);

  @Override
  void close();

  /** What some requests have in common. Any number of them may run at once. */
  interface Job<Q extends Serializable, R extends Serializable> extends Serializable {
    R run(Q request, int threads, Monitor monitor);

    /** Runs a request, and keeps what its monitor would have heard. */
    default Reply<R> answer(Q request, int threads, BooleanSupplier cancelled) {
      List<String> notes = new ArrayList<>();
      List<Warning> warnings = new ArrayList<>();
      Monitor recorder =
          new Monitor() {
            @Override
            public void note(String message) {
              notes.add(message);
            }

            @Override
            public void warning(String message) {
              warning("plugin", message);
            }

            @Override
            public void warning(String code, String message) {
              warnings.add(new Warning(code, message));
            }

            @Override
            public boolean isCancelled() {
              return cancelled.getAsBoolean();
            }
          };
      return new Reply<>(run(request, threads, recorder), notes, warnings);
    }
  }

  /** A job that the workers have. */
  interface Session<Q extends Serializable, R extends Serializable> extends AutoCloseable {
    /** Queues a request. If the job throws an {@code LcdException}, the future ends with it. */
    CompletableFuture<Reply<R>> submit(Q request);

    /** Cancels the requests that have not ended. */
    @Override
    void close();
  }

  /** A request's result, and the words that came with it. */
  record Reply<R extends Serializable>(R value, List<String> notes, List<Warning> warnings)
      implements Serializable {}

  /** The service by which the command line finds a kind of cluster. */
  interface Connector {
    /** Connects, and gives the workers these jars beside LCD itself. */
    Cluster connect(String url, List<Path> jars);
  }
}
