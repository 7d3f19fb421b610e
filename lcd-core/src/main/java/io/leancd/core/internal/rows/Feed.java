package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.units.ChainStates;

/** Where a layer's training rows come from: the data, or the layers below. */
public interface Feed {
  /** A feed of checked rows. */
  static Feed of(DataSet data, Units units) {
    return of(data, Copies.inAnEpoch(data), units);
  }

  static Feed of(DataSet data, int epochRows, Units units) {
    DataFeed rows = new DataFeed(data, epochRows);
    return Gaps.rowsOf(data).length == 0 ? rows : new GapFeed(rows, units);
  }

  /** The run's rows, from which batches are cut. */
  DataSet data();

  /** The rows of an epoch, which has a weighted row's {@link Copies}. */
  int epochRows();

  int units();

  /** Whether rows arrive as real states. */
  boolean isReal();

  /** Whether some of {@link #data} are missing. */
  default boolean hasGaps() {
    return false;
  }

  /** Some of {@link #data}, as the rows of an update. */
  default Batch batch(int[] rows, long update) {
    return new Batch(data(), rows, 0, rows.length, update, hasGaps());
  }

  /** A reader for one block of at most {@code capacity} rows. Call it before the threads start. */
  Reader open(int capacity);

  /** Serves one thread at a time. */
  @FunctionalInterface
  interface Reader {
    /**
     * The rows at {@code count} places of a batch from {@code first}, valid until the next call.
     */
    States read(Batch batch, int first, int count);
  }

  /** Called before each update, for the samplers of any layers below. */
  default void review() {}

  /** What this feed would give if the run's data were other rows, such as the validation rows. */
  default Feed over(Feed other) {
    return other;
  }

  /** This feed with its gaps filled as in these rows. */
  default Feed completed(DataSet whole) {
    return new DataFeed(whole, epochRows());
  }

  /** Some rows without their weights, as one reading gives them. */
  default DataSet select(int[] rows) {
    int step = 64;
    Reader reader = open(step);
    Batch chosen = batch(rows, -1);
    float[][] values = new float[rows.length][units()];
    for (int first = 0; first < rows.length; first += step) {
      States states = reader.read(chosen, first, Math.min(step, rows.length - first));
      for (int chain = 0; chain < states.chains(); chain++) {
        ChainStates.write(states, chain, values[first + chain]);
      }
    }
    return DataSet.of(values);
  }

  /** The mean of each unit over the rows of an epoch. */
  default double[] means() {
    int step = 64;
    Reader reader = open(step);
    Batch all = batch(Copies.inOrder(this, 0), -1);
    double[] sums = new double[units()];
    for (int first = 0; first < all.size(); first += step) {
      States states = reader.read(all, first, Math.min(step, all.size() - first));
      for (int chain = 0; chain < states.chains(); chain++) {
        ChainStates.addTo(states, chain, 1, sums);
      }
    }
    for (int unit = 0; unit < sums.length; unit++) {
      sums[unit] /= all.size();
    }
    return sums;
  }
}
