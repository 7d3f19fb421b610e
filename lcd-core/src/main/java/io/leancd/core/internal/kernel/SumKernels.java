package io.leancd.core.internal.kernel;

/**
 * Exact sums over 16-bit entries, packed two to an int.
 *
 * <p>Sixteen ints hold a group of 32 columns: int {@code j} has column {@code j} in its low half
 * and column {@code 16 + j} in its high half, each plus {@link #OFFSET}. A row is cut into pieces
 * of {@link #TILE} ints, each in an array of its own, a tile, and all at the same {@code start}.
 */
public interface SumKernels {
  int HALF_GROUP = 16;
  int GROUP = 32;

  /** Four vectors: their eight accumulators leave room for the loads in sixteen registers. */
  int TILE = Kernels.lanes() == 1 ? 64 : 4 * Kernels.lanes();

  /**
   * Unused ints before a tile's first row. After an array's 16-byte header they put each group on a
   * cache line of its own, if the JVM runs with {@code -XX:ObjectAlignmentInBytes=64}.
   */
  int LEAD = 12;

  /** Makes entries unsigned, so that whole ints can be added without borrowing between halves. */
  int OFFSET = 1 << 15;

  /** Chains that {@link #denseSums} serves with each load of the weights. */
  int DENSE_CHAINS = 4;

  /**
   * Rounds {@code 2 * width} values, times {@code scale}, to the nearest entries of a row.
   *
   * @return the bits of the largest magnitude among the values; a NaN is the largest of all
   */
  int pack(float[] values, float scale, int[][] tiles, int start, int width);

  /** Writes the {@code 2 * width} entries of a row. */
  void unpack(int[][] tiles, int start, int width, int[] entries);

  /** Writes one group of some rows, times {@code quantum}, as rows of 32 floats from {@code at}. */
  void unpack(int[] tile, int start, int stride, int rows, float quantum, float[] panel, int at);

  /**
   * Makes the sums from {@code at} those of {@code base}, which may be the same array, plus the
   * {@link #TILE} ints of each row whose start is listed from {@code from}, minus those listed from
   * {@code split} up to {@code to}.
   */
  void addRows(
      int[] tile, char[] starts, int from, int split, int to, int[] base, int[] sums, int at);

  /** The same for fewer ints of each row. */
  void addShortRows(
      int[] tile,
      int width,
      char[] starts,
      int from,
      int split,
      int to,
      int[] base,
      int[] sums,
      int at);

  /**
   * Adds to the sums of four chains, offsets included, visiting every row.
   *
   * @param masks for each row and then each chain, -1 where the row counts and 0 where not
   */
  void denseSums(int[] tile, int stride, int width, int rows, int[] masks, int[][] sums, int at);

  /**
   * The total of both halves of a row's ints, each ANDed with its mask, offsets included. There is
   * a mask for each int of each tile.
   */
  int maskedSum(int[][] tiles, int start, int[] masks);
}
