package io.leancd.core.internal.kernel;

/**
 * Exact sums over 16-bit entries, packed two to an int.
 *
 * <p>Sixteen ints hold a group of 32 columns: int {@code j} has column {@code j} in its low half
 * and column {@code 16 + j} in its high half, each plus {@link #OFFSET}. The layout is the same at
 * every vector width. A tile is some rows of {@code stride} ints, a whole number of groups.
 */
public interface SumKernels {
  int HALF_GROUP = 16;
  int GROUP = 32;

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
   * Rounds {@code 2 * stride} values, times {@code scale}, to the nearest entries of a tile's row.
   *
   * @return the bits of the largest magnitude among the values; a NaN is the largest of all
   */
  int pack(float[] values, int from, float scale, int[] tile, int row, int stride);

  /** Writes the group at {@code j} of some rows, times {@code quantum}, as rows of 32 floats. */
  void unpack(int[] tile, int stride, int j, int from, int to, float quantum, float[] panel);

  /**
   * Adds to the sums from {@code at} the rows listed from {@code from}, and subtracts those listed
   * from {@code split} up to {@code to}.
   */
  void addRows(int[] tile, int stride, int[] rows, int from, int split, int to, int[] sums, int at);

  /**
   * Overwrites the sums of four chains, visiting every row.
   *
   * @param masks for each row and then each chain, -1 where the row counts and 0 where not
   * @param ones the rows that count in each chain
   */
  void denseSums(int[] tile, int stride, int rows, int[] masks, int[] ones, int[][] sums, int at);

  /**
   * The total of both halves of a row's ints, each ANDed with its mask, offsets included. Every
   * tile but the last has the given stride.
   */
  int maskedSum(int[][] tiles, int stride, int row, int[] masks);
}
