package io.leancd.datasets.internal.load;

import io.leancd.datasets.internal.PackedRow;
import io.leancd.datasets.spi.MemoryTable;
import java.util.Arrays;
import java.util.Optional;

/** The modelled cells of a table of numbers in memory, of which no copy need be kept. */
final class RowsInPlace {
  private final MemoryTable table;
  private final int[] modelled;
  private final ThreadLocal<double[]> scratch;

  private RowsInPlace(MemoryTable table, int[] modelled) {
    this.table = table;
    this.modelled = modelled;
    int columns = table.columns();
    scratch = ThreadLocal.withInitial(() -> new double[columns]);
  }

  static Optional<RowsInPlace> of(Input input, int[] modelled) {
    return input
        .inMemory()
        .filter(table -> Arrays.stream(modelled).noneMatch(table::hasText))
        .map(table -> new RowsInPlace(table, modelled));
  }

  /** What to keep of a row: bits and short lists are small, and quicker to read than the table. */
  PackedRow keep(int row, PackedRow copy) {
    return copy instanceof PackedRow.Binary || copy instanceof PackedRow.Sparse
        ? copy
        : new Row(row);
  }

  private final class Row implements PackedRow {
    private final int row;

    Row(int row) {
      this.row = row;
    }

    private double[] read() {
      double[] cells = scratch.get();
      table.copyRow(row, cells);
      return cells;
    }

    @Override
    public void unpack(float[] into, int length) {
      double[] cells = read();
      for (int index = 0; index < length; index++) {
        // Adding zero turns -0 into 0.
        into[index] = (float) cells[modelled[index]] + 0f;
      }
    }

    @Override
    public float get(int index) {
      return (float) read()[modelled[index]] + 0f;
    }

    @Override
    public void forEachNonZero(CellVisitor visitor) {
      double[] cells = read();
      for (int index = 0; index < modelled.length; index++) {
        float cell = (float) cells[modelled[index]];
        if (cell != 0) {
          visitor.visit(index, cell);
        }
      }
    }

    @Override
    public long bytes() {
      return 0;
    }
  }
}
