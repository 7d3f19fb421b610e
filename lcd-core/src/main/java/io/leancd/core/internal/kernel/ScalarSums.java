package io.leancd.core.internal.kernel;

/** The plain form of {@link SumKernels}. */
final class ScalarSums implements SumKernels {
  /** Adding 1.5 × 2²³ leaves the nearest whole number in a float's low bits. */
  static final float ROUNDER = 0x1.8p23f;

  static final int HALF = 0xFFFF;

  @Override
  public int pack(float[] values, float scale, int[][] tiles, int start, int width) {
    int largest = 0;
    for (int j = 0; j < width; j++) {
      float low = values[lowColumn(j)];
      float high = values[lowColumn(j) + HALF_GROUP];
      tiles[j / TILE][start + j % TILE] = entry(low * scale) | entry(high * scale) << 16;
      largest = Math.max(largest, Math.max(magnitude(low), magnitude(high)));
    }
    return largest;
  }

  @Override
  public void unpack(int[][] tiles, int start, int width, int[] entries) {
    for (int j = 0; j < width; j++) {
      int pair = tiles[j / TILE][start + j % TILE];
      entries[lowColumn(j)] = (pair & HALF) - OFFSET;
      entries[lowColumn(j) + HALF_GROUP] = (pair >>> 16) - OFFSET;
    }
  }

  @Override
  public void unpack(
      int[] tile, int start, int stride, int rows, float quantum, float[] panel, int at) {
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < HALF_GROUP; i++) {
        int pair = tile[start + row * stride + i];
        panel[at + row * GROUP + i] = (float) ((pair & HALF) - OFFSET) * quantum;
        panel[at + row * GROUP + i + HALF_GROUP] = (float) ((pair >>> 16) - OFFSET) * quantum;
      }
    }
  }

  @Override
  public void addRows(
      int[] tile, char[] starts, int from, int split, int to, int[] base, int[] sums, int at) {
    addShortRows(tile, TILE, starts, from, split, to, base, sums, at);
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
    System.arraycopy(base, at, sums, at, 2 * width);
    for (int listed = from; listed < to; listed++) {
      addRow(tile, starts[listed], width, OFFSET, listed < split ? 1 : -1, sums, at);
    }
  }

  @Override
  public void denseSums(
      int[] tile, int stride, int width, int rows, int[] masks, int[][] sums, int at) {
    for (int chain = 0; chain < DENSE_CHAINS; chain++) {
      for (int row = 0; row < rows; row++) {
        int times = -masks[DENSE_CHAINS * row + chain];
        addRow(tile, LEAD + row * stride, width, 0, times, sums[chain], at);
      }
    }
  }

  @Override
  public int maskedSum(int[][] tiles, int start, int[] masks) {
    int sum = 0;
    for (int j = 0; j < masks.length; j++) {
      int pair = tiles[j / TILE][start + j % TILE] & masks[j];
      sum += (pair & HALF) + (pair >>> 16);
    }
    return sum;
  }

  private static void addRow(
      int[] tile, int start, int width, int offset, int times, int[] sums, int at) {
    for (int j = 0; j < width; j++) {
      int pair = tile[start + j];
      sums[at + lowColumn(j)] += times * ((pair & HALF) - offset);
      sums[at + lowColumn(j) + HALF_GROUP] += times * ((pair >>> 16) - offset);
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
