package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Layer;

/** The units of one layer that a block's chains hold fixed, each chain its own. */
final class Clamp {
  private final long[][] held;
  private final States values;

  /** Holds nothing at first. */
  Clamp(Layer layer, int capacity) {
    values = layer.newStates(capacity);
    held = new long[capacity][Bits.words(values.units())];
  }

  /** Holds the given units of one chain as they are now, and frees its others. */
  void hold(States states, int chain, long[] units) {
    System.arraycopy(units, 0, held[chain], 0, units.length);
    ChainStates.copy(states, chain, values, chain);
  }

  /**
   * Undoes a draw for the held units. A layer's columns are independent given the other layer, so
   * the free ones are then a draw from their conditional distribution.
   */
  void restore(States states) {
    for (int chain = 0; chain < states.chains(); chain++) {
      if (states.isReal()) {
        restore(chain, states.values()[chain]);
        continue;
      }
      long[] bits = states.bits()[chain];
      for (int word = 0; word < bits.length; word++) {
        long mask = held[chain][word];
        bits[word] = (bits[word] & ~mask) | (values.bits()[chain][word] & mask);
      }
    }
  }

  /** Writes the values of one chain's held units into a row. */
  void restore(int chain, float[] row) {
    for (int word = 0; word < held[chain].length; word++) {
      for (long rest = held[chain][word]; rest != 0; rest &= rest - 1) {
        int unit = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
        if (values.isReal()) {
          row[unit] = values.values()[chain][unit];
        } else {
          row[unit] = Bits.get(values.bits()[chain], unit) ? 1 : 0;
        }
      }
    }
  }
}
