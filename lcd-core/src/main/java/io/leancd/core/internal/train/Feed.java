package io.leancd.core.internal.train;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.spi.States;

/** Where a layer's training rows come from: the data, or the layers below. */
public interface Feed {
  int rows();

  /** The rows of an epoch, which has a weighted row's {@link Copies}. */
  int epochRows();

  int units();

  /** Whether rows arrive as real states. */
  boolean isReal();

  double weight(int row);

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
  Feed over(DataSet data);

  /** Some rows without their weights, as one reading gives them. */
  default DataSet select(int[] rows) {
    int step = 64;
    Reader reader = open(step);
    Batch chosen = new Batch(rows, 0, rows.length, -1);
    float[][] values = new float[rows.length][units()];
    for (int first = 0; first < rows.length; first += step) {
      States states = reader.read(chosen, first, Math.min(step, rows.length - first));
      for (int chain = 0; chain < states.chains(); chain++) {
        if (states.isReal()) {
          System.arraycopy(states.values()[chain], 0, values[first + chain], 0, units());
        } else {
          Bits.unpack(states.bits()[chain], units(), values[first + chain]);
        }
      }
    }
    return DataSet.of(values);
  }

  /** The mean of each unit over the rows of an epoch. */
  default double[] means() {
    int step = 64;
    Reader reader = open(step);
    Batch all = new Batch(Copies.inOrder(this, 0), 0, epochRows(), -1);
    double[] sums = new double[units()];
    for (int first = 0; first < all.size(); first += step) {
      States states = reader.read(all, first, Math.min(step, all.size() - first));
      for (int chain = 0; chain < states.chains(); chain++) {
        addRow(states, chain, 1, sums);
      }
    }
    for (int unit = 0; unit < sums.length; unit++) {
      sums[unit] /= all.size();
    }
    return sums;
  }

  /** Adds one chain's states, times a weight, to some sums. */
  static void addRow(States states, int chain, double weight, double[] sums) {
    if (states.isReal()) {
      float[] values = states.values()[chain];
      for (int unit = 0; unit < sums.length; unit++) {
        sums[unit] += weight * values[unit];
      }
    } else {
      long[] bits = states.bits()[chain];
      for (int index = 0; index < bits.length; index++) {
        for (long word = bits[index]; word != 0; word &= word - 1) {
          sums[index * Long.SIZE + Long.numberOfTrailingZeros(word)] += weight;
        }
      }
    }
  }
}
