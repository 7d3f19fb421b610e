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
      int[] source, int from, int stride, int width, int[] target, int to, int targetStride) {
    int[][] scratch = SCRATCH.get();
    swapBlocks(8, source, from, stride, scratch[0]);
    swapBlocks(4, scratch[0], LEAD, stride, scratch[1]);
    swapBlocks(2, scratch[1], LEAD, stride, scratch[0]);
    swapBlocks(1, scratch[0], LEAD, stride, scratch[1]);
    swapHalves(scratch[1], stride, width, target, to, targetStride);
  }

  /** The rows of a block follow each other, so one loop passes over them all. */
  private static void swapBlocks(int size, int[] source, int from, int stride, int[] out) {
    int[] columns = RIGHT[size];
    int block = size * stride;
    for (int first = 0; first < GROUP * stride; first += 2 * block) {
      for (int upper = first; upper < first + block; upper += LANES) {
        int lower = upper + block;
        IntVector right = IntVector.fromArray(INTS, columns, upper & (HALF_GROUP - 1));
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
      int[] squares, int stride, int width, int[] target, int to, int targetStride) {
    for (int j = 0; j < width; j++) {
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
