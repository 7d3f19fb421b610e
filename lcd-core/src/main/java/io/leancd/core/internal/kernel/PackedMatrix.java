package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.SumKernels.GROUP;
import static io.leancd.core.internal.kernel.SumKernels.HALF_GROUP;
import static io.leancd.core.internal.kernel.SumKernels.LEAD;
import static io.leancd.core.internal.kernel.SumKernels.OFFSET;
import static io.leancd.core.internal.kernel.SumKernels.TILE;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import java.util.Arrays;

/**
 * A matrix of whole numbers within ±{@link #LARGEST}, laid out as {@link SumKernels} says. Rows are
 * cut into blocks and a block's columns into tiles, so that however large the matrix is, one tile
 * stays in the cache while all chains pass over it. Threads may write different rows at once.
 */
public final class PackedMatrix {
  public static final int LARGEST = OFFSET - 1;

  /** The most rows whose starts fit a char in the widest tile. */
  static final int BLOCK = 1024;

  private static final int LOW = 0xFFFF;

  /**
   * Up to 256 kB, a matrix stays in a core's own cache between its uses, and up to 1 MB on the
   * processors that have 512-bit vectors.
   */
  private static final int INTS_THAT_STAY_CACHED = Kernels.lanes() < 16 ? 1 << 16 : 1 << 18;

  private final int rows;

  /** The ints of a whole row. */
  private final int width;

  /** The same in every tile, so that one list of starts serves them all. */
  private final int stride;

  /** The tiles of each block. */
  private final int[][][] blocks;

  /** All zeros. */
  public PackedMatrix(int rows, int columns) {
    this.rows = States.padded(rows);
    width = States.padded(columns) / 2;
    stride = Math.min(width, TILE);
    blocks = new int[(rows + BLOCK - 1) / BLOCK][(width + TILE - 1) / TILE][];
    for (int block = 0; block < blocks.length; block++) {
      for (int tile = 0; tile < blocks[block].length; tile++) {
        blocks[block][tile] = new int[LEAD + height(block) * stride];
        Arrays.fill(blocks[block][tile], OFFSET | OFFSET << 16);
      }
    }
  }

  int paddedColumns() {
    return 2 * width;
  }

  private int height(int block) {
    return Math.min(BLOCK, rows - block * BLOCK);
  }

  private int widthOf(int tile) {
    return Math.min(TILE, width - tile * TILE);
  }

  private int start(int row) {
    return LEAD + row % BLOCK * stride;
  }

  /** Copies the first entries of a row. */
  public void copyRow(int row, int[] into, int length) {
    int[][] tiles = blocks[row / BLOCK];
    int start = start(row);
    Kernels.SUMS.unpack(tiles, start, length / GROUP * HALF_GROUP, into);
    for (int column = length & -GROUP; column < length; column++) {
      into[column] = entry(tiles, start, column);
    }
  }

  private static int entry(int[][] tiles, int start, int column) {
    int j = (column & -GROUP) >>> 1 | (column & (HALF_GROUP - 1));
    return (tiles[j / TILE][start + (j & (TILE - 1))] >>> (column & HALF_GROUP) & LOW) - OFFSET;
  }

  /**
   * Sets a row to the padded values times {@code scale}, rounded. What does not fit wraps around.
   *
   * @return the bits of the largest magnitude among the values
   */
  public int setRow(int row, float[] values, float scale) {
    return Kernels.SUMS.pack(values, scale, blocks[row / BLOCK], start(row), width);
  }

  /**
   * Adds to each of the first {@code count} sums one set of rows, and subtracts another.
   *
   * @return the rows in all those sets
   */
  public long addRows(
      int count, long[][] added, long[][] subtracted, int[][] sums, RowLists lists) {
    return addRows(count, added, subtracted, sums, sums, lists);
  }

  /** Whether a sum may be the base of a later one in the same call. */
  public boolean endsSumsInOrder() {
    return blocks.length == 1;
  }

  /** The same, but each sum starts from its base. */
  public long addRows(
      int count, long[][] added, long[][] subtracted, int[][] bases, int[][] sums, RowLists lists) {
    long total = 0;
    for (int block = 0; block < blocks.length; block++) {
      int listed = lists.fill(count, added, subtracted, block * BLOCK, height(block), stride);
      total += listed;
      boolean fetch = (long) rows * width > INTS_THAT_STAY_CACHED && listed > height(block);
      for (int tile = 0; tile < blocks[block].length; tile++) {
        if (fetch) {
          lists.fetch(blocks[block][tile]);
        }
        addTile(blocks[block], tile, lists, count, block == 0 ? bases : sums, sums);
      }
    }
    return total;
  }

  private void addTile(
      int[][] tiles, int index, RowLists lists, int count, int[][] bases, int[][] sums) {
    int[] tile = tiles[index];
    int used = widthOf(index);
    int at = 2 * index * TILE;
    for (int n = 0; n < count; n++) {
      int from = lists.marks[2 * n];
      int split = lists.marks[2 * n + 1];
      int to = lists.marks[2 * n + 2];
      if (from == to && bases[n] == sums[n]) {
        continue;
      }
      if (used == TILE) {
        Kernels.SUMS.addRows(tile, lists.starts, from, split, to, bases[n], sums[n], at);
      } else {
        Kernels.SUMS.addShortRows(tile, used, lists.starts, from, split, to, bases[n], sums[n], at);
      }
    }
  }

  /** The total of one row's entries in a few columns. */
  public int sumColumns(int row, long[] columns) {
    int[][] tiles = blocks[row / BLOCK];
    int start = start(row);
    int sum = 0;
    for (int word = 0; word < columns.length; word++) {
      for (long left = columns[word]; left != 0; left &= left - 1) {
        sum += entry(tiles, start, word * Long.SIZE + Long.numberOfTrailingZeros(left));
      }
    }
    return sum;
  }

  /** Scratch space for {@link #sumRows}. */
  public int[] newMasks() {
    return new int[blocks[0].length * stride];
  }

  /** Overwrites each chosen row's sum with the total of its entries in some columns. */
  public void sumRows(long[] chosen, long[] inColumns, int[] masks, int[] sums) {
    for (int group = 0; group < width / HALF_GROUP; group++) {
      int bits = (int) (inColumns[group / 2] >>> (group * GROUP));
      for (int j = 0; j < HALF_GROUP; j++) {
        masks[group * HALF_GROUP + j] = (bits >>> j & 0x10001) * LOW;
      }
    }
    int offsets = OFFSET * Bits.count(inColumns);
    for (int word = 0; word < chosen.length; word++) {
      for (long left = chosen[word]; left != 0; left &= left - 1) {
        int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        sums[row] = Kernels.SUMS.maskedSum(blocks[row / BLOCK], start(row), masks) - offsets;
      }
    }
  }

  /** Adds rows of the block from {@code first} to four sums; see {@link SumKernels#denseSums}. */
  void denseSums(int first, int count, int[] masks, int[][] sums) {
    int[][] tiles = blocks[first / BLOCK];
    for (int tile = 0; tile < tiles.length; tile++) {
      Kernels.SUMS.denseSums(
          tiles[tile], stride, widthOf(tile), count, masks, sums, 2 * tile * TILE);
    }
  }

  /** Copies some rows, times {@code quantum}, into the same rows of a float matrix. */
  public void copyRows(int from, int to, float quantum, FloatMatrix into) {
    for (int row = from; row < to; row += BLOCK - row % BLOCK) {
      int count = Math.min(to - row, BLOCK - row % BLOCK);
      for (int j = 0; j < width; j += HALF_GROUP) {
        Kernels.SUMS.unpack(
            blocks[row / BLOCK][j / TILE],
            start(row) + j % TILE,
            stride,
            count,
            quantum,
            into.panel(j / HALF_GROUP),
            LEAD + row * GROUP);
      }
    }
  }

  /** Copies the group of 32 rows from {@code firstRow} into the same columns of the transpose. */
  public void transposeGroup(int firstRow, PackedMatrix transpose) {
    int[][] tiles = blocks[firstRow / BLOCK];
    int j = firstRow / 2;
    for (int tile = 0; tile < tiles.length; tile++) {
      int column = 2 * tile * TILE;
      Kernels.TRANSPOSER.transpose(
          tiles[tile],
          start(firstRow),
          stride,
          widthOf(tile),
          transpose.blocks[column / BLOCK][j / TILE],
          transpose.start(column) + j % TILE,
          transpose.stride);
    }
  }
}
