package io.leancd.core.internal.kernel;

import java.util.Arrays;

/** The plain form of {@link SumKernels}. */
final class ScalarSums implements SumKernels {
  /** Adding 1.5 × 2²³ leaves the nearest whole number in a float's low bits. */
  static final float ROUNDER = 0x1.8p23f;

  static final int HALF = 0xFFFF;

  @Override
  public int pack(float[] values, int from, float scale, int[] tile, int row, int stride) {
    int largest = 0;
    for (int j = 0; j < stride; j++) {
      float low = values[from + lowColumn(j)];
      float high = values[from + lowColumn(j) + HALF_GROUP];
      tile[LEAD + row * stride + j] = entry(low * scale) | entry(high * scale) << 16;
      largest = Math.max(largest, Math.max(magnitude(low), magnitude(high)));
    }
    return largest;
  }

  @Override
  public void unpack(
      int[] tile, int stride, int j, int from, int to, float quantum, float[] panel) {
    for (int row = from; row < to; row++) {
      for (int i = 0; i < HALF_GROUP; i++) {
        int pair = tile[LEAD + row * stride + j + i];
        panel[LEAD + row * GROUP + i] = (float) ((pair & HALF) - OFFSET) * quantum;
        panel[LEAD + row * GROUP + i + HALF_GROUP] = (float) ((pair >>> 16) - OFFSET) * quantum;
      }
    }
  }

  @Override
  public void addRows(
      int[] tile, int stride, int[] rows, int from, int split, int to, int[] sums, int at) {
    for (int listed = from; listed < to; listed++) {
      addRow(tile, stride, rows[listed], listed < split ? 1 : -1, sums, at);
    }
  }

  @Override
  public void denseSums(
      int[] tile, int stride, int rows, int[] masks, int[] ones, int[][] sums, int at) {
    for (int chain = 0; chain < DENSE_CHAINS; chain++) {
      Arrays.fill(sums[chain], at, at + 2 * stride, 0);
      for (int row = 0; row < rows; row++) {
        addRow(tile, stride, row, -masks[DENSE_CHAINS * row + chain], sums[chain], at);
      }
    }
  }

  @Override
  public int maskedSum(int[][] tiles, int stride, int row, int[] masks) {
    int sum = 0;
    for (int tile = 0; tile < tiles.length; tile++) {
      int width = Math.min(stride, masks.length - tile * stride);
      for (int j = 0; j < width; j++) {
        int pair = tiles[tile][LEAD + row * width + j] & masks[tile * stride + j];
        sum += (pair & HALF) + (pair >>> 16);
      }
    }
    return sum;
  }

  private static void addRow(int[] tile, int stride, int row, int times, int[] sums, int at) {
    for (int j = 0; j < stride; j++) {
      int pair = tile[LEAD + row * stride + j];
      sums[at + lowColumn(j)] += times * ((pair & HALF) - OFFSET);
      sums[at + lowColumn(j) + HALF_GROUP] += times * ((pair >>> 16) - OFFSET);
    }
  }

  /** The column in the low half of a row's int {@code j}. */
  static int lowColumn(int j) {
    return j + (j & -HALF_GROUP);
  }

  private static int entry(float scaled) {
    return (Float.floatToRawIntBits(scaled + ROUNDER) + OFFSET) & HALF;
  }

  private static int magnitude(float value) {
    return Float.floatToRawIntBits(value) & Integer.MAX_VALUE;
  }
}
