package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.ScalarSums.HALF;
import static io.leancd.core.internal.kernel.ScalarSums.ROUNDER;
import static io.leancd.core.internal.kernel.ScalarSums.lowColumn;
import static io.leancd.core.internal.kernel.Species.FLOATS;
import static io.leancd.core.internal.kernel.Species.INTS;
import static io.leancd.core.internal.kernel.Species.LANES;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * {@link SumKernels} on the Vector API.
 *
 * <p>Each loop sums whole ints and, apart, their high halves; the low sums follow by subtraction.
 * No method takes or returns a vector: one that the JIT did not inline would box it.
 */
final class VectorSums implements SumKernels {
  static SumKernels create() {
    return new VectorSums();
  }

  @Override
  public int pack(float[] values, int from, float scale, int[] tile, int row, int stride) {
    IntVector largest = IntVector.zero(INTS);
    for (int j = 0; j < stride; j += LANES) {
      FloatVector low = FloatVector.fromArray(FLOATS, values, from + lowColumn(j));
      FloatVector high = FloatVector.fromArray(FLOATS, values, from + lowColumn(j) + HALF_GROUP);
      IntVector lowEntry = low.mul(scale).add(ROUNDER).reinterpretAsInts().add(OFFSET).and(HALF);
      IntVector highEntry = high.mul(scale).add(ROUNDER).reinterpretAsInts().add(OFFSET);
      lowEntry.or(highEntry.lanewise(LSHL, 16)).intoArray(tile, LEAD + row * stride + j);
      largest =
          largest
              .max(low.reinterpretAsInts().and(Integer.MAX_VALUE))
              .max(high.reinterpretAsInts().and(Integer.MAX_VALUE));
    }
    return largest.reduceLanes(VectorOperators.MAX);
  }

  @Override
  public void unpack(
      int[] tile, int stride, int j, int from, int to, float quantum, float[] panel) {
    for (int row = from; row < to; row++) {
      for (int i = 0; i < HALF_GROUP; i += LANES) {
        IntVector pair = IntVector.fromArray(INTS, tile, LEAD + row * stride + j + i);
        FloatVector low =
            (FloatVector) pair.and(HALF).sub(OFFSET).convertShape(VectorOperators.I2F, FLOATS, 0);
        FloatVector high =
            (FloatVector)
                pair.lanewise(LSHR, 16).sub(OFFSET).convertShape(VectorOperators.I2F, FLOATS, 0);
        low.mul(quantum).intoArray(panel, LEAD + row * GROUP + i);
        high.mul(quantum).intoArray(panel, LEAD + row * GROUP + i + HALF_GROUP);
      }
    }
  }

  @Override
  public void addRows(
      int[] tile, int stride, int[] rows, int from, int split, int to, int[] sums, int at) {
    int j = 0;
    for (; j + 4 * LANES <= stride; j += 4 * LANES) {
      addFourVectors(tile, stride, j, rows, from, split, to, sums, at);
    }
    for (; j < stride; j += LANES) {
      addOneVector(tile, stride, j, rows, from, split, to, sums, at);
    }
  }

  /** Eight accumulators: the most that leave room for loads in sixteen registers. */
  private static void addFourVectors(
      int[] tile, int stride, int j, int[] rows, int from, int split, int to, int[] sums, int at) {
    int offsets = OFFSET * (to - split - (split - from));
    IntVector high0 = IntVector.broadcast(INTS, offsets);
    IntVector high1 = high0;
    IntVector high2 = high0;
    IntVector high3 = high0;
    IntVector whole0 = IntVector.broadcast(INTS, offsets + (offsets << 16));
    IntVector whole1 = whole0;
    IntVector whole2 = whole0;
    IntVector whole3 = whole0;
    for (int listed = from; listed < split; listed++) {
      int start = LEAD + rows[listed] * stride + j;
      IntVector w0 = IntVector.fromArray(INTS, tile, start);
      IntVector w1 = IntVector.fromArray(INTS, tile, start + LANES);
      IntVector w2 = IntVector.fromArray(INTS, tile, start + 2 * LANES);
      IntVector w3 = IntVector.fromArray(INTS, tile, start + 3 * LANES);
      whole0 = whole0.add(w0);
      whole1 = whole1.add(w1);
      whole2 = whole2.add(w2);
      whole3 = whole3.add(w3);
      high0 = high0.add(w0.lanewise(LSHR, 16));
      high1 = high1.add(w1.lanewise(LSHR, 16));
      high2 = high2.add(w2.lanewise(LSHR, 16));
      high3 = high3.add(w3.lanewise(LSHR, 16));
    }
    for (int listed = split; listed < to; listed++) {
      int start = LEAD + rows[listed] * stride + j;
      IntVector w0 = IntVector.fromArray(INTS, tile, start);
      IntVector w1 = IntVector.fromArray(INTS, tile, start + LANES);
      IntVector w2 = IntVector.fromArray(INTS, tile, start + 2 * LANES);
      IntVector w3 = IntVector.fromArray(INTS, tile, start + 3 * LANES);
      whole0 = whole0.sub(w0);
      whole1 = whole1.sub(w1);
      whole2 = whole2.sub(w2);
      whole3 = whole3.sub(w3);
      high0 = high0.sub(w0.lanewise(LSHR, 16));
      high1 = high1.sub(w1.lanewise(LSHR, 16));
      high2 = high2.sub(w2.lanewise(LSHR, 16));
      high3 = high3.sub(w3.lanewise(LSHR, 16));
    }
    int c0 = at + lowColumn(j);
    int c1 = at + lowColumn(j + LANES);
    int c2 = at + lowColumn(j + 2 * LANES);
    int c3 = at + lowColumn(j + 3 * LANES);
    IntVector.fromArray(INTS, sums, c0)
        .add(whole0.sub(high0.lanewise(LSHL, 16)))
        .intoArray(sums, c0);
    IntVector.fromArray(INTS, sums, c1)
        .add(whole1.sub(high1.lanewise(LSHL, 16)))
        .intoArray(sums, c1);
    IntVector.fromArray(INTS, sums, c2)
        .add(whole2.sub(high2.lanewise(LSHL, 16)))
        .intoArray(sums, c2);
    IntVector.fromArray(INTS, sums, c3)
        .add(whole3.sub(high3.lanewise(LSHL, 16)))
        .intoArray(sums, c3);
    IntVector.fromArray(INTS, sums, c0 + HALF_GROUP).add(high0).intoArray(sums, c0 + HALF_GROUP);
    IntVector.fromArray(INTS, sums, c1 + HALF_GROUP).add(high1).intoArray(sums, c1 + HALF_GROUP);
    IntVector.fromArray(INTS, sums, c2 + HALF_GROUP).add(high2).intoArray(sums, c2 + HALF_GROUP);
    IntVector.fromArray(INTS, sums, c3 + HALF_GROUP).add(high3).intoArray(sums, c3 + HALF_GROUP);
  }

  private static void addOneVector(
      int[] tile, int stride, int j, int[] rows, int from, int split, int to, int[] sums, int at) {
    int offsets = OFFSET * (to - split - (split - from));
    IntVector high = IntVector.broadcast(INTS, offsets);
    IntVector whole = IntVector.broadcast(INTS, offsets + (offsets << 16));
    for (int listed = from; listed < split; listed++) {
      IntVector w = IntVector.fromArray(INTS, tile, LEAD + rows[listed] * stride + j);
      whole = whole.add(w);
      high = high.add(w.lanewise(LSHR, 16));
    }
    for (int listed = split; listed < to; listed++) {
      IntVector w = IntVector.fromArray(INTS, tile, LEAD + rows[listed] * stride + j);
      whole = whole.sub(w);
      high = high.sub(w.lanewise(LSHR, 16));
    }
    int c = at + lowColumn(j);
    IntVector.fromArray(INTS, sums, c).add(whole.sub(high.lanewise(LSHL, 16))).intoArray(sums, c);
    IntVector.fromArray(INTS, sums, c + HALF_GROUP).add(high).intoArray(sums, c + HALF_GROUP);
  }

  @Override
  public void denseSums(
      int[] tile, int stride, int rows, int[] masks, int[] ones, int[][] sums, int at) {
    for (int j = 0; j < stride; j += LANES) {
      denseVector(tile, stride, j, rows, masks, ones, sums, at + lowColumn(j));
    }
  }

  /** A product with 0 or 1 is an AND, which is cheaper than a multiplication. */
  private static void denseVector(
      int[] tile, int stride, int j, int rows, int[] masks, int[] ones, int[][] sums, int c) {
    IntVector whole0 = IntVector.zero(INTS);
    IntVector whole1 = whole0;
    IntVector whole2 = whole0;
    IntVector whole3 = whole0;
    IntVector high0 = whole0;
    IntVector high1 = whole0;
    IntVector high2 = whole0;
    IntVector high3 = whole0;
    for (int row = 0; row < rows; row++) {
      IntVector w = IntVector.fromArray(INTS, tile, LEAD + row * stride + j);
      IntVector high = w.lanewise(LSHR, 16);
      IntVector m0 = IntVector.broadcast(INTS, masks[DENSE_CHAINS * row]);
      IntVector m1 = IntVector.broadcast(INTS, masks[DENSE_CHAINS * row + 1]);
      IntVector m2 = IntVector.broadcast(INTS, masks[DENSE_CHAINS * row + 2]);
      IntVector m3 = IntVector.broadcast(INTS, masks[DENSE_CHAINS * row + 3]);
      whole0 = whole0.add(w.and(m0));
      whole1 = whole1.add(w.and(m1));
      whole2 = whole2.add(w.and(m2));
      whole3 = whole3.add(w.and(m3));
      high0 = high0.add(high.and(m0));
      high1 = high1.add(high.and(m1));
      high2 = high2.add(high.and(m2));
      high3 = high3.add(high.and(m3));
    }
    whole0.sub(high0.lanewise(LSHL, 16)).sub(OFFSET * ones[0]).intoArray(sums[0], c);
    whole1.sub(high1.lanewise(LSHL, 16)).sub(OFFSET * ones[1]).intoArray(sums[1], c);
    whole2.sub(high2.lanewise(LSHL, 16)).sub(OFFSET * ones[2]).intoArray(sums[2], c);
    whole3.sub(high3.lanewise(LSHL, 16)).sub(OFFSET * ones[3]).intoArray(sums[3], c);
    high0.sub(OFFSET * ones[0]).intoArray(sums[0], c + HALF_GROUP);
    high1.sub(OFFSET * ones[1]).intoArray(sums[1], c + HALF_GROUP);
    high2.sub(OFFSET * ones[2]).intoArray(sums[2], c + HALF_GROUP);
    high3.sub(OFFSET * ones[3]).intoArray(sums[3], c + HALF_GROUP);
  }

  @Override
  public int maskedSum(int[][] tiles, int stride, int row, int[] masks) {
    IntVector sum = IntVector.zero(INTS);
    for (int tile = 0; tile < tiles.length; tile++) {
      int width = Math.min(stride, masks.length - tile * stride);
      for (int j = 0; j < width; j += LANES) {
        IntVector pair =
            IntVector.fromArray(INTS, tiles[tile], LEAD + row * width + j)
                .and(IntVector.fromArray(INTS, masks, tile * stride + j));
        sum = sum.add(pair.and(HALF).add(pair.lanewise(LSHR, 16)));
      }
    }
    return sum.reduceLanes(VectorOperators.ADD);
  }
}
