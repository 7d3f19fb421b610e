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
  // The low columns of a tile's vectors. The JIT inlines no call after so much vector code.
  private static final int COLUMN_1 = lowColumn(LANES);
  private static final int COLUMN_2 = lowColumn(2 * LANES);
  private static final int COLUMN_3 = lowColumn(3 * LANES);

  static SumKernels create() {
    return new VectorSums();
  }

  @Override
  public int pack(float[] values, float scale, int[][] tiles, int start, int width) {
    IntVector largest = IntVector.zero(INTS);
    for (int j = 0; j < width; j += LANES) {
      int column = j + (j & -HALF_GROUP);
      FloatVector low = FloatVector.fromArray(FLOATS, values, column);
      FloatVector high = FloatVector.fromArray(FLOATS, values, column + HALF_GROUP);
      IntVector lowEntry = low.mul(scale).add(ROUNDER).reinterpretAsInts().add(OFFSET).and(HALF);
      IntVector highEntry = high.mul(scale).add(ROUNDER).reinterpretAsInts().add(OFFSET);
      lowEntry
          .or(highEntry.lanewise(LSHL, 16))
          .intoArray(tiles[j / TILE], start + (j & (TILE - 1)));
      largest =
          largest
              .max(low.reinterpretAsInts().and(Integer.MAX_VALUE))
              .max(high.reinterpretAsInts().and(Integer.MAX_VALUE));
    }
    return largest.reduceLanes(VectorOperators.MAX);
  }

  @Override
  public void unpack(int[][] tiles, int start, int width, int[] entries) {
    for (int j = 0; j < width; j += LANES) {
      IntVector pair = IntVector.fromArray(INTS, tiles[j / TILE], start + (j & (TILE - 1)));
      pair.and(HALF).sub(OFFSET).intoArray(entries, lowColumn(j));
      pair.lanewise(LSHR, 16).sub(OFFSET).intoArray(entries, lowColumn(j) + HALF_GROUP);
    }
  }

  @Override
  public void unpack(
      int[] tile, int start, int stride, int rows, float quantum, float[] panel, int at) {
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < HALF_GROUP; i += LANES) {
        IntVector pair = IntVector.fromArray(INTS, tile, start + row * stride + i);
        FloatVector low =
            (FloatVector) pair.and(HALF).sub(OFFSET).convertShape(VectorOperators.I2F, FLOATS, 0);
        FloatVector high =
            (FloatVector)
                pair.lanewise(LSHR, 16).sub(OFFSET).convertShape(VectorOperators.I2F, FLOATS, 0);
        low.mul(quantum).intoArray(panel, at + row * GROUP + i);
        high.mul(quantum).intoArray(panel, at + row * GROUP + i + HALF_GROUP);
      }
    }
  }

  /**
   * The loops are bound by their count of instructions. A start that is a char needs no widening,
   * and after the last vector and the first the JIT checks no bounds. It merges the checks of the
   * sums likewise, so no store may be conditional: one merged check that fails needlessly stops all
   * such merging, in every kernel, for as long as the JVM runs.
   *
   * <p>One loop serves both lists, with a change of sign between them. A second one may not yet
   * have run when the JIT compiles it, and then boxes its vectors for good.
   */
  @Override
  public void addRows(
      int[] tile, char[] starts, int from, int split, int to, int[] base, int[] sums, int at) {
    int offsets = OFFSET * (to - split - (split - from));
    IntVector high0 = IntVector.broadcast(INTS, offsets);
    IntVector high1 = high0;
    IntVector high2 = high0;
    IntVector high3 = high0;
    IntVector whole0 = IntVector.broadcast(INTS, offsets + (offsets << 16));
    IntVector whole1 = whole0;
    IntVector whole2 = whole0;
    IntVector whole3 = whole0;
    for (int pass = 0; pass < 2; pass++) {
      whole0 = whole0.neg();
      whole1 = whole1.neg();
      whole2 = whole2.neg();
      whole3 = whole3.neg();
      high0 = high0.neg();
      high1 = high1.neg();
      high2 = high2.neg();
      high3 = high3.neg();
      int end = pass == 0 ? to : split;
      for (int listed = pass == 0 ? split : from; listed < end; listed++) {
        int start = starts[listed];
        IntVector w3 = IntVector.fromArray(INTS, tile, start + 3 * LANES);
        IntVector w0 = IntVector.fromArray(INTS, tile, start);
        IntVector w1 = IntVector.fromArray(INTS, tile, start + LANES);
        IntVector w2 = IntVector.fromArray(INTS, tile, start + 2 * LANES);
        whole0 = whole0.add(w0);
        whole1 = whole1.add(w1);
        whole2 = whole2.add(w2);
        whole3 = whole3.add(w3);
        high0 = high0.add(w0.lanewise(LSHR, 16));
        high1 = high1.add(w1.lanewise(LSHR, 16));
        high2 = high2.add(w2.lanewise(LSHR, 16));
        high3 = high3.add(w3.lanewise(LSHR, 16));
      }
    }
    int c = at;
    IntVector.fromArray(INTS, base, c).add(whole0.sub(high0.lanewise(LSHL, 16))).intoArray(sums, c);
    IntVector.fromArray(INTS, base, c + HALF_GROUP).add(high0).intoArray(sums, c + HALF_GROUP);
    c = at + COLUMN_1;
    IntVector.fromArray(INTS, base, c).add(whole1.sub(high1.lanewise(LSHL, 16))).intoArray(sums, c);
    IntVector.fromArray(INTS, base, c + HALF_GROUP).add(high1).intoArray(sums, c + HALF_GROUP);
    c = at + COLUMN_2;
    IntVector.fromArray(INTS, base, c).add(whole2.sub(high2.lanewise(LSHL, 16))).intoArray(sums, c);
    IntVector.fromArray(INTS, base, c + HALF_GROUP).add(high2).intoArray(sums, c + HALF_GROUP);
    c = at + COLUMN_3;
    IntVector.fromArray(INTS, base, c).add(whole3.sub(high3.lanewise(LSHL, 16))).intoArray(sums, c);
    IntVector.fromArray(INTS, base, c + HALF_GROUP).add(high3).intoArray(sums, c + HALF_GROUP);
  }

  @Override
  public void addShortRows(
      int[] tile,
      int width,
      char[] starts,
      int from,
      int split,
      int to,
      int[] base,
      int[] sums,
      int at) {
    for (int j = 0; j < width; j += LANES) {
      addOneVector(tile, j, starts, from, split, to, base, sums, at + lowColumn(j));
    }
  }

  private static void addOneVector(
      int[] tile,
      int j,
      char[] starts,
      int from,
      int split,
      int to,
      int[] base,
      int[] sums,
      int c) {
    int offsets = OFFSET * (to - split - (split - from));
    IntVector high = IntVector.broadcast(INTS, offsets);
    IntVector whole = IntVector.broadcast(INTS, offsets + (offsets << 16));
    for (int pass = 0; pass < 2; pass++) {
      whole = whole.neg();
      high = high.neg();
      int end = pass == 0 ? to : split;
      for (int listed = pass == 0 ? split : from; listed < end; listed++) {
        IntVector w = IntVector.fromArray(INTS, tile, starts[listed] + j);
        whole = whole.add(w);
        high = high.add(w.lanewise(LSHR, 16));
      }
    }
    IntVector.fromArray(INTS, base, c).add(whole.sub(high.lanewise(LSHL, 16))).intoArray(sums, c);
    IntVector.fromArray(INTS, base, c + HALF_GROUP).add(high).intoArray(sums, c + HALF_GROUP);
  }

  @Override
  public void denseSums(
      int[] tile, int stride, int width, int rows, int[] masks, int[][] sums, int at) {
    for (int j = 0; j < width; j += LANES) {
      denseVector(tile, stride, j, rows, masks, sums, at + lowColumn(j));
    }
  }

  /** A product with 0 or 1 is an AND, which is cheaper than a multiplication. */
  private static void denseVector(
      int[] tile, int stride, int j, int rows, int[] masks, int[][] sums, int c) {
    IntVector high0 = IntVector.fromArray(INTS, sums[0], c + HALF_GROUP);
    IntVector high1 = IntVector.fromArray(INTS, sums[1], c + HALF_GROUP);
    IntVector high2 = IntVector.fromArray(INTS, sums[2], c + HALF_GROUP);
    IntVector high3 = IntVector.fromArray(INTS, sums[3], c + HALF_GROUP);
    IntVector whole0 = IntVector.fromArray(INTS, sums[0], c).add(high0.lanewise(LSHL, 16));
    IntVector whole1 = IntVector.fromArray(INTS, sums[1], c).add(high1.lanewise(LSHL, 16));
    IntVector whole2 = IntVector.fromArray(INTS, sums[2], c).add(high2.lanewise(LSHL, 16));
    IntVector whole3 = IntVector.fromArray(INTS, sums[3], c).add(high3.lanewise(LSHL, 16));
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
    whole0.sub(high0.lanewise(LSHL, 16)).intoArray(sums[0], c);
    whole1.sub(high1.lanewise(LSHL, 16)).intoArray(sums[1], c);
    whole2.sub(high2.lanewise(LSHL, 16)).intoArray(sums[2], c);
    whole3.sub(high3.lanewise(LSHL, 16)).intoArray(sums[3], c);
    high0.intoArray(sums[0], c + HALF_GROUP);
    high1.intoArray(sums[1], c + HALF_GROUP);
    high2.intoArray(sums[2], c + HALF_GROUP);
    high3.intoArray(sums[3], c + HALF_GROUP);
  }

  @Override
  public int maskedSum(int[][] tiles, int start, int[] masks) {
    if (masks.length < TILE) {
      return shortMaskedSum(tiles[0], start, masks);
    }
    IntVector high = IntVector.zero(INTS);
    IntVector whole = high;
    for (int tile = 0; tile < tiles.length; tile++) {
      int[] piece = tiles[tile];
      int j = tile * TILE;
      IntVector w3 =
          IntVector.fromArray(INTS, piece, start + 3 * LANES)
              .and(IntVector.fromArray(INTS, masks, j + 3 * LANES));
      IntVector w0 =
          IntVector.fromArray(INTS, piece, start).and(IntVector.fromArray(INTS, masks, j));
      IntVector w1 =
          IntVector.fromArray(INTS, piece, start + LANES)
              .and(IntVector.fromArray(INTS, masks, j + LANES));
      IntVector w2 =
          IntVector.fromArray(INTS, piece, start + 2 * LANES)
              .and(IntVector.fromArray(INTS, masks, j + 2 * LANES));
      whole = whole.add(w0.add(w1).add(w2.add(w3)));
      IntVector left = w0.lanewise(LSHR, 16).add(w1.lanewise(LSHR, 16));
      high = high.add(left.add(w2.lanewise(LSHR, 16).add(w3.lanewise(LSHR, 16))));
    }
    return whole.sub(high.lanewise(LSHL, 16)).add(high).reduceLanes(VectorOperators.ADD);
  }

  private static int shortMaskedSum(int[] tile, int start, int[] masks) {
    IntVector sum = IntVector.zero(INTS);
    for (int j = 0; j < masks.length; j += LANES) {
      IntVector w =
          IntVector.fromArray(INTS, tile, start + j).and(IntVector.fromArray(INTS, masks, j));
      sum = sum.add(w.and(HALF).add(w.lanewise(LSHR, 16)));
    }
    return sum.reduceLanes(VectorOperators.ADD);
  }
}
