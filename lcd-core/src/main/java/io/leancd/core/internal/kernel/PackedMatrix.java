package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.SumKernels.GROUP;
import static io.leancd.core.internal.kernel.SumKernels.HALF_GROUP;
import static io.leancd.core.internal.kernel.SumKernels.LEAD;
import static io.leancd.core.internal.kernel.SumKernels.OFFSET;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import java.util.Arrays;

/**
 * A matrix of whole numbers within ±{@link #LARGEST}, laid out as {@link SumKernels} says. Columns
 * are cut into tiles, so that one tile stays in the cache while all chains pass over it. Threads
 * may write different rows at once.
 */
public final class PackedMatrix {
  public static final int LARGEST = Short.MAX_VALUE;

  private static final int TILE = 128;
  private static final int LOW = 0xFFFF;

  private final int rows;
  private final int columns;
  private final int[][] tiles;

  /** All zeros. */
  public PackedMatrix(int rows, int columns) {
    this.rows = rows;
    this.columns = States.padded(columns);
    this.tiles = new int[(columns + TILE - 1) / TILE][];
    for (int tile = 0; tile < tiles.length; tile++) {
      tiles[tile] = new int[LEAD + States.padded(rows) * stride(tile)];
      Arrays.fill(tiles[tile], OFFSET | OFFSET << 16);
    }
  }

  private int stride(int tile) {
    return Math.min(TILE, columns - tile * TILE) / 2;
  }

  /** Where the group that holds a column begins, in that column's tile. */
  private int groupStart(int row, int column) {
    return LEAD + row * stride(column / TILE) + column % TILE / GROUP * HALF_GROUP;
  }

  public int get(int row, int column) {
    int pair = tiles[column / TILE][groupStart(row, column) + column % HALF_GROUP];
    return (pair >>> (column & HALF_GROUP) & LOW) - OFFSET;
  }

  /** Copies the first entries of a row. */
  public void copyRow(int row, int[] into, int length) {
    for (int first = 0; first < length; first += HALF_GROUP) {
      int[] tile = tiles[first / TILE];
      int start = groupStart(row, first) - first;
      int shift = first & HALF_GROUP;
      for (int column = first; column < Math.min(length, first + HALF_GROUP); column++) {
        into[column] = (tile[start + column] >>> shift & LOW) - OFFSET;
      }
    }
  }

  /**
   * Sets a row to the padded values times {@code scale}, rounded. What does not fit wraps around.
   *
   * @return the bits of the largest magnitude among the values
   */
  public int setRow(int row, float[] values, float scale) {
    int largest = 0;
    for (int tile = 0; tile < tiles.length; tile++) {
      largest =
          Math.max(
              largest,
              Kernels.SUMS.pack(values, tile * TILE, scale, tiles[tile], row, stride(tile)));
    }
    return largest;
  }

  /** Adds to each row of sums the rows that its list names. */
  public void addRows(RowLists lists, int[][] sums) {
    int[] marks = lists.marks;
    for (int tile = 0; tile < tiles.length; tile++) {
      for (int n = 0; n < lists.lists; n++) {
        if (marks[2 * n] < marks[2 * n + 2]) {
          Kernels.SUMS.addRows(
              tiles[tile],
              stride(tile),
              lists.rows,
              marks[2 * n],
              marks[2 * n + 1],
              marks[2 * n + 2],
              sums[n],
              tile * TILE);
        }
      }
    }
  }

  /** The entries of one row in the columns that the first list adds, less those it subtracts. */
  public int sumColumns(int row, RowLists lists) {
    int sum = 0;
    for (int listed = 0; listed < lists.marks[2]; listed++) {
      int entry = get(row, lists.rows[listed]);
      sum += listed < lists.marks[1] ? entry : -entry;
    }
    return sum;
  }

  /**
   * Overwrites each chosen row's sum with the total of its entries in some columns.
   *
   * @param masks scratch space, of an int for each two padded columns
   */
  public void sumRows(long[] chosen, long[] inColumns, int[] masks, int[] sums) {
    for (int group = 0; group < columns / GROUP; group++) {
      int bits = (int) (inColumns[group / 2] >>> group * GROUP);
      for (int j = 0; j < HALF_GROUP; j++) {
        masks[group * HALF_GROUP + j] = (bits >>> j & 0x10001) * LOW;
      }
    }
    int offsets = OFFSET * Bits.count(inColumns);
    for (int row = Bits.next(chosen, 0); row >= 0; row = Bits.next(chosen, row + 1)) {
      sums[row] = Kernels.SUMS.maskedSum(tiles, TILE / 2, row, masks) - offsets;
    }
  }

  /** Overwrites four chains' sums; see {@link SumKernels#denseSums}. */
  void denseSums(int[] masks, int[] ones, int[][] sums) {
    for (int tile = 0; tile < tiles.length; tile++) {
      Kernels.SUMS.denseSums(tiles[tile], stride(tile), rows, masks, ones, sums, tile * TILE);
    }
  }

  /** Copies some rows, times {@code quantum}, into the same rows of a float matrix. */
  public void copyRows(int from, int to, float quantum, FloatMatrix into) {
    for (int column = 0; column < columns; column += GROUP) {
      Kernels.SUMS.unpack(
          tiles[column / TILE],
          stride(column / TILE),
          column % TILE / 2,
          from,
          to,
          quantum,
          into.panel(column / GROUP));
    }
  }

  /** Copies the group of 32 rows from {@code firstRow} into the same columns of the transpose. */
  public void transposeGroup(int firstRow, PackedMatrix transpose) {
    int[] target = transpose.tiles[firstRow / TILE];
    int targetStride = transpose.stride(firstRow / TILE);
    for (int tile = 0; tile < tiles.length; tile++) {
      int column = tile * TILE;
      Kernels.TRANSPOSER.transpose(
          tiles[tile],
          groupStart(firstRow, column),
          stride(tile),
          target,
          transpose.groupStart(column, firstRow),
          targetStride);
    }
  }
}
