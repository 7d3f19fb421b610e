package io.leancd.pdp.internal;

import io.leancd.api.Bits;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.States;
import java.util.Arrays;

/**
 * The state in which each unit is as in most of a block's chains, and its sums.
 *
 * <p>A unit that is on with probability p differs from it with probability min(p, 1 - p), but from
 * its own last draw with up to 2p(1 - p). So it is the nearest known state for fresh rows and for
 * chains that mix fast. Where nearly all units are on, it is the state of all ones.
 */
final class Consensus {
  /** At most {@code 2^COUNTER_BITS - 1} chains vote. */
  private static final int COUNTER_BITS = 6;

  /** Chains drift, also under weights that never change. */
  private static final int STEPS_BETWEEN_VOTES = 128;

  private final Projection projection;
  private final long[][] state;
  private final long[][] none;
  private final int[][] sums;
  private final long[] counter = new long[COUNTER_BITS];
  private long version = -1;
  private int stepsToVote;
  private boolean summed;

  Consensus(Projection projection) {
    this.projection = projection;
    state = new long[1][Bits.words(projection.weights().inputs())];
    none = new long[1][state[0].length];
    sums = new int[1][States.padded(projection.weights().outputs())];
  }

  /** Call it at each half step. It is all zeros where finding its sums would not pay at once. */
  void follow(States states) {
    if (version == projection.weights().version() && --stepsToVote > 0) {
      return;
    }
    version = projection.weights().version();
    stepsToVote = STEPS_BETWEEN_VOTES;
    summed = false;
    int voters = Math.min(states.chains(), (1 << COUNTER_BITS) - 1);
    for (int word = 0; word < state[0].length; word++) {
      state[0][word] = majority(states.bits(), voters, word);
    }
    long rowsSaved = 0;
    for (int chain = 0; chain < states.chains(); chain++) {
      long[] bits = states.bits()[chain];
      rowsSaved += Math.max(0, Bits.count(bits) - Bits.flips(state[0], bits));
    }
    if (rowsSaved <= Bits.count(state[0])) {
      Arrays.fill(state[0], 0);
    }
  }

  long[] state() {
    return state[0];
  }

  int[] sums() {
    if (!summed) {
      Arrays.fill(sums[0], 0);
      projection.addRows(1, state, none, sums);
      summed = true;
    }
    return sums[0];
  }

  /** Counts for 64 units at once, from a start at which a majority overflows the counter. */
  private long majority(long[][] bits, int voters, int word) {
    int start = (1 << COUNTER_BITS) - 1 - voters / 2;
    for (int digit = 0; digit < COUNTER_BITS; digit++) {
      counter[digit] = -(start >> digit & 1);
    }
    long overflowed = 0;
    for (int chain = 0; chain < voters; chain++) {
      long carry = bits[chain][word];
      for (int digit = 0; digit < COUNTER_BITS; digit++) {
        counter[digit] ^= carry;
        carry &= ~counter[digit];
      }
      overflowed |= carry;
    }
    return overflowed;
  }
}
