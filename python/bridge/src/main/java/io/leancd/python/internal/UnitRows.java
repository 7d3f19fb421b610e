package io.leancd.python.internal;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.datasets.spi.MemoryTable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** A table's numbers as the units see them, with no preprocessing. */
public final class UnitRows implements DataSet {
  private static final int ROWS_IN_A_TASK = 256;

  private final MemoryTable table;
  private final ThreadLocal<double[]> scratch;

  private UnitRows(MemoryTable table) {
    this.table = table;
    int columns = table.columns();
    scratch = ThreadLocal.withInitial(() -> new double[columns]);
  }

  /** A copy as bits if every cell is 0 or 1, and else a view. */
  public static DataSet of(MemoryTable table) {
    UnitRows view = new UnitRows(table);
    long[][] bits = new long[table.rows()][];
    AtomicBoolean binary = new AtomicBoolean(true);
    IntStream.range(0, (bits.length - 1) / ROWS_IN_A_TASK + 1)
        .parallel()
        .forEach(
            task -> {
              float[] cells = new float[table.columns()];
              int end = Math.min(bits.length, (task + 1) * ROWS_IN_A_TASK);
              for (int row = task * ROWS_IN_A_TASK; row < end && binary.get(); row++) {
                view.copyValues(row, cells);
                bits[row] = new long[Bits.words(cells.length)];
                if (!pack(cells, bits[row])) {
                  binary.set(false);
                }
              }
            });
    return binary.get() ? DataSet.ofBits(bits, table.columns()) : view;
  }

  /** Returns whether all cells are 0 or 1. Without branches, which a pixel would mislead. */
  private static boolean pack(float[] cells, long[] into) {
    int misfits = 0;
    for (int word = 0; word < into.length; word++) {
      long bits = 0;
      for (int unit = Math.min(cells.length, (word + 1) * Long.SIZE) - 1;
          unit >= word * Long.SIZE;
          unit--) {
        // Bit 29 is set in 1.0 and clear in 0.0.
        int pattern = Float.floatToRawIntBits(cells[unit]);
        int bit = pattern >>> 29 & 1;
        misfits |= pattern ^ (-bit & Float.floatToRawIntBits(1));
        bits = bits << 1 | bit;
      }
      into[word] = bits;
    }
    return misfits == 0;
  }

  @Override
  public int rows() {
    return table.rows();
  }

  @Override
  public int columns() {
    return table.columns();
  }

  @Override
  public boolean isBinary() {
    return false;
  }

  @Override
  public void copyValues(int row, float[] into) {
    if (table instanceof DenseTable dense
        && dense.cells().copyFloats((long) row * columns(), into, columns())) {
      return;
    }
    double[] cells = scratch.get();
    table.copyRow(row, cells);
    for (int unit = 0; unit < cells.length; unit++) {
      into[unit] = (float) cells[unit];
    }
  }
}
