package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.ScalarSums.HALF;
import static io.leancd.core.internal.kernel.ScalarSums.lowColumn;
import static io.leancd.core.internal.kernel.Species.INTS;
import static io.leancd.core.internal.kernel.Species.LANES;
import static io.leancd.core.internal.kernel.SumKernels.GROUP;
import static io.leancd.core.internal.kernel.SumKernels.HALF_GROUP;
import static io.leancd.core.internal.kernel.SumKernels.LEAD;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;

/**
 * Transposes each 16 × 16 square of ints by swapping its off-diagonal blocks of 8, 4, 2 and 1, and
 * then swaps halves as {@link ScalarTransposer} does. Shifted loads stand in for shuffles, which
 * would need code for each vector width.
 */
final class VectorTransposer implements Transposer {
  /** For each block size, -1 in the columns of the right-hand blocks. */
  private static final int[][] RIGHT =
      IntStream.rangeClosed(0, 8)
          .mapToObj(
              size ->
                  IntStream.range(0, HALF_GROUP)
                      .map(column -> (column & size) == 0 ? 0 : -1)
                      .toArray())
          .toArray(int[][]::new);

  private static final ThreadLocal<int[][]> SCRATCH =
      ThreadLocal.withInitial(() -> new int[2][LEAD + GROUP * 64]);

  static Transposer create() {
    return new VectorTransposer();
  }

  @Override
  public void transpose(
      int[] source, int from, int stride, int[] target, int to, int targetStride) {
    int[][] scratch = SCRATCH.get();
    swapBlocks(8, source, from, stride, scratch[0]);
    swapBlocks(4, scratch[0], LEAD, stride, scratch[1]);
    swapBlocks(2, scratch[1], LEAD, stride, scratch[0]);
    swapBlocks(1, scratch[0], LEAD, stride, scratch[1]);
    swapHalves(scratch[1], stride, target, to, targetStride);
  }

  private static void swapBlocks(int size, int[] source, int from, int stride, int[] out) {
    int[] columns = RIGHT[size];
    for (int row = 0; row < GROUP; row = (row + size + 1) & ~size) {
      for (int j = 0; j < stride; j += LANES) {
        int upper = row * stride + j;
        int lower = upper + size * stride;
        IntVector right = IntVector.fromArray(INTS, columns, j & (HALF_GROUP - 1));
        IntVector a = IntVector.fromArray(INTS, source, from + upper);
        IntVector b = IntVector.fromArray(INTS, source, from + lower);
        IntVector aShifted = IntVector.fromArray(INTS, source, from + upper + size);
        IntVector bShifted = IntVector.fromArray(INTS, source, from + lower - size);
        a.lanewise(XOR, a.lanewise(XOR, bShifted).and(right)).intoArray(out, LEAD + upper);
        aShifted.lanewise(XOR, aShifted.lanewise(XOR, b).and(right)).intoArray(out, LEAD + lower);
      }
    }
  }

  private static void swapHalves(
      int[] squares, int stride, int[] target, int to, int targetStride) {
    for (int j = 0; j < stride; j++) {
      int from = LEAD + (j & (HALF_GROUP - 1)) * stride + (j & -HALF_GROUP);
      int upper = to + lowColumn(j) * targetStride;
      for (int i = 0; i < HALF_GROUP; i += LANES) {
        IntVector first = IntVector.fromArray(INTS, squares, from + i);
        IntVector second = IntVector.fromArray(INTS, squares, from + HALF_GROUP * stride + i);
        first.and(HALF).or(second.lanewise(LSHL, 16)).intoArray(target, upper + i);
        first
            .lanewise(LSHR, 16)
            .or(second.and(~HALF))
            .intoArray(target, upper + HALF_GROUP * targetStride + i);
      }
    }
  }
}
