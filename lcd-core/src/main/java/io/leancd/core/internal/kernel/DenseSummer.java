package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.SumKernels.DENSE_CHAINS;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;

/** Multiplies binary states by a packed matrix without skipping any row. For one thread. */
public final class DenseSummer {
  private final int[] masks;
  private final int[] ones = new int[DENSE_CHAINS];
  private final int[][] targets = new int[DENSE_CHAINS][];

  public DenseSummer(int rows) {
    masks = new int[DENSE_CHAINS * rows];
  }

  public void sum(PackedMatrix matrix, States states, int[][] sums) {
    for (int first = 0; first < states.chains(); first += DENSE_CHAINS) {
      for (int slot = 0; slot < DENSE_CHAINS; slot++) {
        // A short last group does its last chain again.
        int chain = Math.min(first + slot, states.chains() - 1);
        expand(states.bits()[chain], states.units(), slot);
        targets[slot] = sums[chain];
      }
      matrix.denseSums(masks, ones, targets);
    }
  }

  private void expand(long[] bits, int units, int slot) {
    ones[slot] = Bits.count(bits);
    for (int unit = 0; unit < units; unit++) {
      masks[DENSE_CHAINS * unit + slot] = -((int) (bits[unit >>> 6] >>> unit) & 1);
    }
  }
}
