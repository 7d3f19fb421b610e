package io.leancd.core.internal.statistics;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.PackedMatrix;
import io.leancd.core.internal.kernel.RowLists;
import io.leancd.core.internal.threads.PerThread;
import java.util.Arrays;

/**
 * Statistics of binary states, as exact sums. Hidden means are rounded to 15 bits, of 1 or of a
 * batch's largest; a visible unit's row of v hᵀ is then the sum of them over the chains in which
 * the unit is on. It starts from whichever known sum differs in the fewest chains: nothing, the
 * total, or the row of the unit before, as neighbouring pixels and sites are mostly alike.
 */
final class BinaryStatistics extends SampleStatistics {

  private final long[][] states;
  private final PackedMatrix means;
  private final long[] allChains;
  private final long[] noChains;
  private final int[][] totals;
  private final RowLists everyChain = new RowLists(1);
  private final PerThread<Scratch> scratch = new PerThread<>(Scratch::new);

  /** Unbounded means wait here until the largest is known. */
  private final float[][] waiting;

  /** What stands for 1. */
  private float one = PackedMatrix.LARGEST;

  BinaryStatistics(int capacity, Parameters layer) {
    super(capacity, layer);
    waiting = new float[layer.hidden().isContinuous() ? capacity : 0][hiddenMean.length];
    states = new long[capacity][Bits.words(visibleUnits)];
    means = new PackedMatrix(capacity, layer.hiddenSize());
    allChains = new long[Bits.words(capacity)];
    noChains = new long[allChains.length];
    totals = new int[1][hiddenMean.length];
  }

  @Override
  public void record(States visible, int chain, int first, float[] hidden) {
    System.arraycopy(visible.bits()[chain], 0, states[first + chain], 0, states[0].length);
    if (waiting.length == 0) {
      means.setRow(first + chain, hidden, one);
    } else {
      System.arraycopy(hidden, 0, waiting[first + chain], 0, hidden.length);
    }
  }

  /** The scale is a power of two, so the last one nearly always serves. */
  private void roundWaiting() {
    int largest = Float.floatToRawIntBits(0x1p-20f);
    for (int chain = 0; chain < chains; chain++) {
      largest = Math.max(largest, means.setRow(chain, waiting[chain], one));
    }
    float fitting =
        Math.scalb(1f, Math.getExponent(PackedMatrix.LARGEST / Float.intBitsToFloat(largest)));
    if (fitting != one) {
      one = fitting;
      for (int chain = 0; chain < chains; chain++) {
        means.setRow(chain, waiting[chain], one);
      }
    }
  }

  @Override
  void sumHidden() {
    if (waiting.length > 0) {
      roundWaiting();
    }
    Arrays.fill(allChains, 0);

    for (int chain = 0; chain < chains; chain++) {
      Bits.set(allChains, chain);
    }
    Arrays.fill(totals[0], 0);
    means.addRows(1, new long[][] {allChains}, new long[][] {noChains}, totals, everyChain);
    Arrays.fill(hiddenMean, 0);
    Kernels.FLOATS.multiplyAdd(
        (float) (1 / ((double) one * chains)),
        totals[0],
        hiddenMean,
        hiddenMean,
        hiddenMean.length);
  }

  @Override
  public void addGroup(
      int group, float factor, float[][] gradient, float[] visibleMean, int thread) {
    Scratch own = scratch.get(thread);
    int units = unitsIn(group);
    own.transpose(group);
    int touched = 0;
    for (int unit = 0; unit < units; unit++) {
      long[] on = own.chainsOn[unit];
      int count = Bits.count(on);
      visibleMean[unit] = (float) ((double) count / chains);
      if (count > 0) {
        own.plan(touched, on, count);
        own.touchedUnits[touched++] = unit;
      }
    }
    means.addRows(touched, own.added, own.subtracted, own.bases, own.sums, own.lists);
    float scale = (float) (factor / ((double) one * chains));
    for (int n = 0; n < touched; n++) {
      float[] row = gradient[own.touchedUnits[n]];
      Kernels.FLOATS.multiplyAdd(scale, own.sums[n], row, row, row.length);
    }
  }

  @Override
  public double cycles() {
    return (double) visibleUnits * hiddenMean.length * (chains / 4.0 + 4) / Kernels.lanes();
  }

  private final class Scratch {
    final long[][] chainsOn = new long[Weights.GROUP][allChains.length];
    final int[][] sums = new int[Weights.GROUP][hiddenMean.length];
    final int[] touchedUnits = new int[Weights.GROUP];
    final long[][] added = new long[Weights.GROUP][allChains.length];
    final long[][] subtracted = new long[Weights.GROUP][allChains.length];
    final int[][] bases = new int[Weights.GROUP][];
    final RowLists lists = new RowLists(Weights.GROUP);
    private final int[] zeros = new int[hiddenMean.length];
    private final long[] square = new long[Weights.GROUP];

    /** Turns each chain's set of units into each unit's set of chains, 64 chains at a time. */
    void transpose(int group) {
      for (int word = 0; word < allChains.length; word++) {
        for (int i = 0; i < Weights.GROUP; i++) {
          int chain = word * Long.SIZE + i;
          square[i] =
              unitsOn(chain, group) | unitsOn(chain + Weights.GROUP, group) << Weights.GROUP;
        }
        transposeTwoSquares(square);
        for (int unit = 0; unit < Weights.GROUP; unit++) {
          chainsOn[unit][word] = square[unit];
        }
      }
    }

    private long unitsOn(int chain, int group) {
      return chain < chains
          ? states[chain][group / 2] >>> (group % 2 * Weights.GROUP) & 0xFFFFFFFFL
          : 0;
    }

    /** Plans sum n for a unit that is on in these chains. */
    void plan(int n, long[] on, int count) {
      boolean few = 2 * count <= chains;
      long[] start = few ? noChains : allChains;
      bases[n] = few ? zeros : totals[0];
      if (n > 0 && means.endsSumsInOrder()) {
        long[] before = chainsOn[touchedUnits[n - 1]];
        if (Bits.flips(before, on) < Math.min(count, chains - count)) {
          start = before;
          bases[n] = sums[n - 1];
        }
      }
      for (int word = 0; word < on.length; word++) {
        added[n][word] = on[word] & ~start[word];
        subtracted[n][word] = start[word] & ~on[word];
      }
    }
  }

  /**
   * Transposes two 32 × 32 bit matrices side by side, by swapping ever smaller off-diagonal blocks.
   */
  private static void transposeTwoSquares(long[] rows) {
    long mask = 0x0000FFFF0000FFFFL;
    for (int size = 16; size > 0; size /= 2, mask ^= mask << size) {
      for (int row = 0; row < rows.length; row = (row + size + 1) & ~size) {
        long swapped = (rows[row] >>> size ^ rows[row + size]) & mask;
        rows[row] ^= swapped << size;
        rows[row + size] ^= swapped;
      }
    }
  }
}
