package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.SumKernels.DENSE_CHAINS;
import static io.leancd.core.internal.kernel.SumKernels.OFFSET;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import java.util.Arrays;

/** Multiplies binary states by a packed matrix without skipping any row. For one thread. */
public final class DenseSummer {
  private final PackedMatrix matrix;
  private final int[] masks = new int[DENSE_CHAINS * PackedMatrix.BLOCK];
  private final int[][] targets = new int[DENSE_CHAINS][];

  /** Takes the sums that a short last group has no chain for. */
  private final int[] spare;

  public DenseSummer(PackedMatrix matrix) {
    this.matrix = matrix;
    spare = new int[matrix.paddedColumns()];
  }

  public void sum(States states, int[][] sums) {
    for (int chain = 0; chain < states.chains(); chain++) {
      Arrays.fill(sums[chain], 0, spare.length, -OFFSET * Bits.count(states.bits()[chain]));
    }
    for (int row = 0; row < states.units(); row += PackedMatrix.BLOCK) {
      int rows = Math.min(PackedMatrix.BLOCK, states.units() - row);
      for (int first = 0; first < states.chains(); first += DENSE_CHAINS) {
        for (int slot = 0; slot < DENSE_CHAINS; slot++) {
          targets[slot] = spare;
          if (first + slot < states.chains()) {
            expand(states.bits()[first + slot], row, rows, slot);
            targets[slot] = sums[first + slot];
          }
        }
        matrix.denseSums(row, rows, masks, targets);
      }
    }
  }

  private void expand(long[] bits, int first, int rows, int slot) {
    for (int row = 0; row < rows; row++) {
      masks[DENSE_CHAINS * row + slot] = -((int) (bits[(first + row) >>> 6] >>> row) & 1);
    }
  }
}
