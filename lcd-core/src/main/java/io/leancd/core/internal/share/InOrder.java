package io.leancd.core.internal.share;

import com.google.common.collect.AbstractIterator;
import io.leancd.api.Monitor;
import io.leancd.api.spi.Cluster;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results of a job's ranges, in their order. Only a few are asked for ahead of the reader, so
 * that memory does not grow with their number.
 */
public final class InOrder<R extends Serializable> extends AbstractIterator<R> {
  /** So many pieces at least, since more workers may be about to join. */
  public static final int FEWEST_PIECES = 4;

  private final Cluster cluster;
  private final Cluster.Session<Range, R> session;
  private final Replies replies;
  private final Iterator<Range> ranges;
  private final Queue<CompletableFuture<Cluster.Reply<R>>> asked = new ArrayDeque<>();

  public InOrder(
      Cluster cluster, Cluster.Job<Range, R> job, Stream<Range> ranges, Monitor monitor) {
    this.cluster = cluster;
    this.session = cluster.open(job);
    this.replies = new Replies(cluster, monitor);
    this.ranges = ranges.iterator();
  }

  @Override
  protected @Nullable R computeNext() {
    if (asked.isEmpty() && !ranges.hasNext()) {
      return endOfData();
    }
    boolean goesOn = false;
    try {
      while (ranges.hasNext() && asked.size() < Math.max(FEWEST_PIECES, 2 * cluster.slots())) {
        asked.add(session.submit(ranges.next()));
      }
      R next = replies.take(asked.remove());
      goesOn = !asked.isEmpty() || ranges.hasNext();
      return next;
    } finally {
      if (!goesOn) {
        session.close();
      }
    }
  }
}
