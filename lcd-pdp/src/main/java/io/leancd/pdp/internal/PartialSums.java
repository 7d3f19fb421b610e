package io.leancd.pdp.internal;

import io.leancd.api.Bits;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Workload;
import java.util.Arrays;

/**
 * Equation 14 of the paper: a chain's sums are those of a state whose sums are known, plus the rows
 * of the units that came on, minus the rows of those that went off.
 *
 * <p>Three states have known sums: the chain's last one, all zeros, and the {@link Consensus}. Each
 * chain starts from the nearest. The sums are whole numbers, so they never drift.
 */
final class PartialSums {
  private final Projection projection;
  private final boolean reuse;
  private final int outputs;
  private final Consensus consensus;
  private final long[] zeros;
  private final int[] zeroSums;
  private final long[] allOutputs;
  private final long[][] last;

  /** The outputs whose sums are those of the last state: all, unless bounds spared some. */
  private final long[][] known;

  private final long[][] added;
  private final long[][] subtracted;
  private final long[][] unknown;

  private int lastChains;
  private long lastVersion = -1;

  PartialSums(Projection projection, boolean reuse) {
    this.projection = projection;
    this.reuse = reuse;
    outputs = projection.weights().outputs();
    consensus = new Consensus(projection);
    int words = Bits.words(projection.weights().inputs());
    zeros = new long[words];
    zeroSums = new int[States.padded(outputs)];
    allOutputs = Bits.all(outputs);
    last = new long[projection.capacity()][words];
    known = new long[projection.capacity()][allOutputs.length];
    added = new long[projection.capacity()][words];
    subtracted = new long[projection.capacity()][words];
    unknown = new long[projection.capacity()][allOutputs.length];
  }

  /** Makes every sum that of the states. */
  void sum(States states, int[][] sums) {
    begin(states);
    for (int chain = 0; chain < states.chains(); chain++) {
      planWhole(chain, states.bits()[chain], sums[chain]);
    }
    projection.addRows(states.chains(), added, subtracted, sums);
  }

  /** Section 3.3: an open output takes the partial product if its last sum is known. */
  void sumOpen(States states, long[][] open, int[][] sums) {
    begin(states);
    for (int chain = 0; chain < states.chains(); chain++) {
      long[] bits = states.bits()[chain];
      int reusable = 0;
      for (int word = 0; word < allOutputs.length; word++) {
        unknown[chain][word] = open[chain][word] & ~known[chain][word];
        reusable += Long.bitCount(open[chain][word] & known[chain][word]);
      }
      int flips = Bits.flips(last[chain], bits);
      if (projection.prefersRows(rows(chain, bits), Bits.count(unknown[chain]), reusable, flips)) {
        Arrays.fill(unknown[chain], 0);
        planWhole(chain, bits, sums[chain]);
      } else {
        updateKnown(chain, bits, open[chain], sums[chain]);
      }
    }
    projection.addRows(states.chains(), added, subtracted, sums);
    projection.denseSums(states, unknown, sums);
  }

  /** Tells {@code step} what the states would take, on average. */
  void describe(States states, Workload step) {
    begin(states);
    double rows = 0;
    double flips = 0;
    double knownOutputs = 0;
    for (int chain = 0; chain < states.chains(); chain++) {
      rows += rows(chain, states.bits()[chain]);
      flips += Bits.flips(last[chain], states.bits()[chain]);
      knownOutputs += Bits.count(known[chain]);
    }
    int chains = states.chains();
    step.fromBinary(rows / chains, flips / chains, knownOutputs / chains / outputs);
  }

  /** Forgets the sums that were made with other weights. */
  private void begin(States states) {
    long version = projection.weights().version();
    int remembered = reuse && version == lastVersion ? lastChains : 0;
    for (int chain = remembered; chain < states.chains(); chain++) {
      Arrays.fill(known[chain], 0);
    }
    lastChains = states.chains();
    lastVersion = version;
    if (reuse) {
      consensus.follow(states);
    }
  }

  private int rows(int chain, long[] bits) {
    return Bits.flips(nearest(chain, bits), bits);
  }

  /** The nearest state all of whose sums are known. One loop, as each costs more than its body. */
  private long[] nearest(int chain, long[] bits) {
    long[] previous = last[chain];
    long[] common = consensus.state();
    int fromZeros = 0;
    int fromCommon = 0;
    int fromPrevious = 0;
    for (int word = 0; word < bits.length; word++) {
      fromZeros += Long.bitCount(bits[word]);
      fromCommon += Long.bitCount(bits[word] ^ common[word]);
      fromPrevious += Long.bitCount(bits[word] ^ previous[word]);
    }
    if (fromPrevious <= Math.min(fromZeros, fromCommon) && isWhole(chain)) {
      return previous;
    }
    return fromCommon < fromZeros ? common : zeros;
  }

  private boolean isWhole(int chain) {
    return Arrays.equals(known[chain], allOutputs);
  }

  private void planWhole(int chain, long[] bits, int[] sums) {
    long[] start = nearest(chain, bits);
    if (start != last[chain]) {
      System.arraycopy(start == zeros ? zeroSums : consensus.sums(), 0, sums, 0, sums.length);
      System.arraycopy(allOutputs, 0, known[chain], 0, allOutputs.length);
    }
    noteChanges(chain, start, bits);
  }

  private void updateKnown(int chain, long[] bits, long[] open, int[] sums) {
    noteChanges(chain, last[chain], bits);
    for (int word = 0; word < open.length; word++) {
      known[chain][word] &= open[word];
    }
    projection.addRows(added[chain], subtracted[chain], known[chain], sums);
    System.arraycopy(open, 0, known[chain], 0, open.length);
    Arrays.fill(added[chain], 0);
    Arrays.fill(subtracted[chain], 0);
  }

  private void noteChanges(int chain, long[] start, long[] bits) {
    long[] cameOn = added[chain];
    long[] wentOff = subtracted[chain];
    long[] remembered = last[chain];
    for (int word = 0; word < bits.length; word++) {
      cameOn[word] = bits[word] & ~start[word];
      wentOff[word] = start[word] & ~bits[word];
      remembered[word] = bits[word];
    }
  }
}
