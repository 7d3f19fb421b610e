package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.units.ChainStates;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** The rows of one update: some consecutive entries of an order of a data set's rows. */
public final class Batch {
  private final DataSet data;
  private final int[] order;
  private final int from;
  private final int size;
  private final long update;
  private final boolean gaps;

  Batch(DataSet data, int[] order, int from, int size, long update, boolean gaps) {
    this.gaps = gaps;
    this.data = data;
    this.order = order;
    this.from = from;
    this.size = size;
    this.update = update;
  }

  /** Of rows without gaps. */
  public Batch(DataSet data, int[] rows, long update) {
    this(data, rows, 0, rows.length, update, false);
  }

  /** Whether cells may be missing. */
  public boolean hasGaps() {
    return gaps;
  }

  /** This batch with each row changed as it is read. */
  public Batch changed(ObjIntConsumer<float[]> change) {
    return new Batch(new ChangedRows(data, change), order, from, size, update, gaps);
  }

  /** A copy of the row at a place. */
  public float[] cells(int place) {
    return Gaps.cells(data, order[from + place]);
  }

  public int size() {
    return size;
  }

  /** The number of updates before this one. */
  public long update() {
    return update;
  }

  /**
   * Overwrites the states with the rows at {@code count} places from {@code first}. Returns them.
   */
  States read(int first, int count, States into) {
    into.resize(count);
    for (int chain = 0; chain < count; chain++) {
      ChainStates.read(data, order[from + first + chain], into, chain);
    }
    return into;
  }

  /** A view of these rows. Each counts once, since a heavy row comes up more often. */
  public DataSet rows() {
    double[] ones = new double[size];
    Arrays.fill(ones, 1);
    return data.select(Arrays.copyOfRange(order, from, from + size)).withWeights(ones);
  }
}
