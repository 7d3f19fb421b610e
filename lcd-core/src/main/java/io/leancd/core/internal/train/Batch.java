package io.leancd.core.internal.train;

/** The rows of one update: some consecutive entries of an epoch's order. */
public final class Batch {
  private final int[] order;
  private final int from;
  private final int size;
  private final long update;

  public Batch(int[] order, int from, int size, long update) {
    this.order = order;
    this.from = from;
    this.size = size;
    this.update = update;
  }

  public int size() {
    return size;
  }

  /** The data set's row at a place in this batch. */
  public int row(int place) {
    return order[from + place];
  }

  /** As many rows again: those that come next in the order, or its first if too few are left. */
  Batch following() {
    return new Batch(order, order.length - from >= 2 * size ? from + size : 0, size, update);
  }

  /** The number of updates before this one. */
  public long update() {
    return update;
  }
}
