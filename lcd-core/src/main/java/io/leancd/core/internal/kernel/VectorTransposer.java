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
 * Transposes each square that is one vector wide, by swapping its off-diagonal blocks of ever
 * smaller size, and then swaps halves as {@link ScalarTransposer} does. Shifted loads stand in for
 * shuffles, which would need code for each vector width.
 */
final class VectorTransposer implements Transposer {
  /** For each block size, -1 in the columns of the right-hand blocks. */
  private static final int[][] RIGHT =
      IntStream.range(0, LANES)
          .mapToObj(
              size -> IntStream.range(0, LANES).map(lane -> (lane & size) == 0 ? 0 : -1).toArray())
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
    swapBlocks(LANES / 2, source, from, stride, scratch[0]);
    int last = 0;
    for (int size = LANES / 4; size > 0; size /= 2, last ^= 1) {
      swapBlocks(size, scratch[last], LEAD, stride, scratch[last ^ 1]);
    }
    swapHalves(scratch[last], stride, width, target, to, targetStride);
  }

  /**
   * Pairs the upper half of a band of squares with its lower half, and writes their vectors in
   * turn. That brings the next size's pairs into the two halves, so one long loop serves each size,
   * and after the last the band's columns follow each other.
   */
  private static void swapBlocks(int size, int[] source, int from, int stride, int[] out) {
    IntVector right = IntVector.fromArray(INTS, RIGHT[size], 0);
    int half = LANES / 2 * stride;
    for (int band = 0; band < GROUP * stride; band += 2 * half) {
      int upper = from + band;
      int lower = upper + half;
      for (int i = 0; i < half; i += LANES) {
        IntVector a = IntVector.fromArray(INTS, source, upper + i);
        IntVector b = IntVector.fromArray(INTS, source, lower + i);
        IntVector aShifted = IntVector.fromArray(INTS, source, upper + size + i);
        IntVector bShifted = IntVector.fromArray(INTS, source, lower - size + i);
        int at = LEAD + band + 2 * i;
        a.lanewise(XOR, a.lanewise(XOR, bShifted).and(right)).intoArray(out, at);
        aShifted.lanewise(XOR, aShifted.lanewise(XOR, b).and(right)).intoArray(out, at + LANES);
      }
    }
  }

  private static void swapHalves(
      int[] columns, int stride, int width, int[] target, int to, int targetStride) {
    for (int j = 0; j < width; j++) {
      int upper = to + lowColumn(j) * targetStride;
      for (int i = 0; i < HALF_GROUP; i += LANES) {
        int from = LEAD + i * stride + j * LANES;
        IntVector first = IntVector.fromArray(INTS, columns, from);
        IntVector second = IntVector.fromArray(INTS, columns, from + HALF_GROUP * stride);
        first.and(HALF).or(second.lanewise(LSHL, 16)).intoArray(target, upper + i);
        first
            .lanewise(LSHR, 16)
            .or(second.and(~HALF))
            .intoArray(target, upper + HALF_GROUP * targetStride + i);
      }
    }
  }
}
