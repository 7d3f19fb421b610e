package io.leancd.core.internal.units;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Moves one chain's states about, be they bits or real numbers. */
public final class ChainStates {
  private ChainStates() {}

  /** Makes a row of data the states of a chain, which must be real unless the data are binary. */
  public static void read(DataSet data, int row, States into, int chain) {
    if (into.isReal()) {
      data.copyValues(row, into.values()[chain]);
    } else {
      data.copyBits(row, into.bits()[chain]);
    }
  }

  /** Makes {@code count} rows from {@code first} the chains of a block. */
  public static void readRows(DataSet data, int first, int count, States into) {
    into.resize(count);
    for (int chain = 0; chain < count; chain++) {
      read(data, first + chain, into, chain);
    }
  }

  /** Overwrites the first elements of a row. */
  public static void write(States states, int chain, float[] row) {
    if (states.isReal()) {
      System.arraycopy(states.values()[chain], 0, row, 0, states.units());
    } else {
      Bits.unpack(states.bits()[chain], states.units(), row);
    }
  }

  public static float[] row(States states, int chain) {
    float[] row = new float[states.units()];
    write(states, chain, row);
    return row;
  }

  /** Probabilities that have to become bits are rounded. */
  public static void copy(States from, int chain, States to, int toChain) {
    if (to.isReal()) {
      write(from, chain, to.values()[toChain]);
    } else if (from.isReal()) {
      Arrays.fill(to.bits()[toChain], 0);
      for (int unit = 0; unit < to.units(); unit++) {
        if (from.values()[chain][unit] > 0.5f) {
          Bits.set(to.bits()[toChain], unit);
        }
      }
    } else {
      System.arraycopy(from.bits()[chain], 0, to.bits()[toChain], 0, Bits.words(to.units()));
    }
  }

  /** Adds one chain's states, times a weight, to some sums. */
  public static void addTo(States states, int chain, double weight, double[] sums) {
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

  /** A copy of a block's states as rows. */
  public static DataSet rows(States states) {
    IntStream chains = IntStream.range(0, states.chains());
    return states.isReal()
        ? DataSet.of(chains.mapToObj(chain -> row(states, chain)).toArray(float[][]::new))
        : DataSet.ofBits(
            chains.mapToObj(chain -> states.bits()[chain].clone()).toArray(long[][]::new),
            states.units());
  }
}
