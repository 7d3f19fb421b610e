package io.leancd.pdp.internal;

import io.leancd.api.Bits;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.States;
import io.leancd.api.spi.SummingHalfStep;
import java.util.Arrays;

/**
 * Equation 14 of the paper: a chain's sums are those of a state whose sums are known, plus the rows
 * of the units that came on, minus the rows of those that went off.
 *
 * <p>Three states have known sums: the chain's last one, all zeros, and all ones. Each chain starts
 * from the nearest. The sums are whole numbers, so they never drift.
 */
final class PartialStep extends SummingHalfStep {
  private final Projection projection;
  private final boolean reuse;
  private final long[] allOnes;
  private final long[][] known;
  private final long[][] added;
  private final long[][] subtracted;
  private final int[][] totals;
  private int knownChains;
  private long knownVersion = -1;
  private long totalsVersion = -1;

  PartialStep(Projection projection, boolean reuse) {
    super(projection);
    this.projection = projection;
    this.reuse = reuse;
    allOnes = Bits.all(projection.weights().inputs());
    known = new long[projection.capacity()][allOnes.length];
    added = new long[projection.capacity()][allOnes.length];
    subtracted = new long[projection.capacity()][allOnes.length];
    totals = new int[1][States.padded(projection.weights().outputs())];
  }

  @Override
  protected void sum(States states, int[][] sums) {
    long version = projection.weights().version();
    int remembered = reuse && version == knownVersion ? knownChains : 0;
    for (int chain = 0; chain < states.chains(); chain++) {
      long[] bits = states.bits()[chain];
      startFromNearest(bits, chain < remembered, known[chain], sums[chain]);
      noteChanges(bits, known[chain], added[chain], subtracted[chain]);
    }
    projection.addRows(states.chains(), added, subtracted, sums);
    knownChains = states.chains();
    knownVersion = version;
  }

  private void startFromNearest(long[] bits, boolean remembered, long[] start, int[] sums) {
    int ones = Bits.count(bits);
    int zeros = reuse ? projection.weights().inputs() - ones : Integer.MAX_VALUE;
    if (remembered && Bits.flips(start, bits) <= Math.min(ones, zeros)) {
      return;
    }
    if (ones <= zeros) {
      Arrays.fill(start, 0);
      Arrays.fill(sums, 0);
    } else {
      System.arraycopy(allOnes, 0, start, 0, start.length);
      System.arraycopy(totals(), 0, sums, 0, sums.length);
    }
  }

  private static void noteChanges(long[] bits, long[] start, long[] cameOn, long[] wentOff) {
    for (int word = 0; word < bits.length; word++) {
      cameOn[word] = bits[word] & ~start[word];
      wentOff[word] = start[word] & ~bits[word];
      start[word] = bits[word];
    }
  }

  /** The sums of the state with all units on. */
  private int[] totals() {
    if (totalsVersion != projection.weights().version()) {
      Arrays.fill(totals[0], 0);
      projection.addRows(1, new long[][] {allOnes}, new long[1][allOnes.length], totals);
      totalsVersion = projection.weights().version();
    }
    return totals[0];
  }
}
