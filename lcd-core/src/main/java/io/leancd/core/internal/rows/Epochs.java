package io.leancd.core.internal.rows;

import io.leancd.core.internal.random.Address;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts a feed's rows into batches, in a new random order for each epoch. For one thread. */
public final class Epochs {
  private final Feed feed;
  private final int batchSize;
  private final int capacity;
  private final long address;
  private int[] order = {};
  private long ordered = -1;

  /**
   * With {@code roomForMore}, batches from elsewhere may have {@code batch} rows even if an epoch
   * has not.
   */
  public Epochs(Feed feed, int batch, boolean roomForMore, long address) {
    this.feed = feed;
    this.batchSize = Math.min(batch, feed.epochRows());
    this.capacity = roomForMore ? batch : batchSize;
    this.address = address;
  }

  /** The last batch of an epoch may be short. */
  public static int updatesIn(int rows, int batch) {
    return (rows - 1) / batch + 1;
  }

  public int updatesPerEpoch() {
    return updatesIn(feed.epochRows(), batchSize);
  }

  /** The rows of a full batch. */
  public int batchSize() {
    return batchSize;
  }

  /** The most rows that any batch may have. */
  public int capacity() {
    return capacity;
  }

  public Batch batch(long update) {
    return cut(update, false);
  }

  /** As many rows again: those that come next in the order, or its first if too few are left. */
  public Batch following(long update) {
    return cut(update, true);
  }

  /**
   * Other rows, cut as this feed's are in an epoch, from 0, but for the updates from a given one.
   */
  public List<Batch> batchesOf(Feed other, long epoch, long firstUpdate) {
    int[] own = Copies.shuffled(other, Address.with(address, epoch));
    return IntStream.range(0, updatesIn(own.length, capacity))
        .mapToObj(
            place ->
                new Batch(
                    other.data(),
                    own,
                    place * capacity,
                    Math.min(capacity, own.length - place * capacity),
                    firstUpdate + place,
                    other.hasGaps()))
        .toList();
  }

  private Batch cut(long update, boolean following) {
    long epoch = update / updatesPerEpoch();
    if (epoch != ordered) {
      order = Copies.shuffled(feed, Address.with(address, epoch));
      ordered = epoch;
    }
    int from = (int) (update % updatesPerEpoch()) * batchSize;
    int size = Math.min(batchSize, order.length - from);
    int next = order.length - from >= 2 * size ? from + size : 0;
    return new Batch(feed.data(), order, following ? next : from, size, update, feed.hasGaps());
  }
}
