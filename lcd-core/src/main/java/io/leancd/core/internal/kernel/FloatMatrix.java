package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.ProductKernels.PANEL;
import static io.leancd.core.internal.kernel.SumKernels.LEAD;

import io.leancd.api.spi.States;
import java.util.Arrays;

/**
 * A float matrix cut into panels of columns, for products with real states. Each output is summed
 * in the order of the rows, whatever else is in the batch. Threads may write different rows at
 * once.
 */
public final class FloatMatrix {
  /** The rows of a panel that stay in the cache while all chains pass over them. */
  private static final int BLOCK = 1024;

  private final float[][] panels;

  /** All zeros. */
  public FloatMatrix(int rows, int columns) {
    panels = new float[States.padded(columns) / PANEL][LEAD + rows * PANEL];
  }

  /** A copy of padded rows. */
  public static FloatMatrix of(float[][] rows, int columns) {
    FloatMatrix matrix = new FloatMatrix(rows.length, columns);
    for (int row = 0; row < rows.length; row++) {
      matrix.setRow(row, rows[row]);
    }
    return matrix;
  }

  /** The transpose of the first {@code columns} columns of some rows. */
  public static FloatMatrix transposeOf(float[][] rows, int columns) {
    FloatMatrix transpose = new FloatMatrix(columns, rows.length);
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < columns; j++) {
        transpose.set(j, i, rows[i][j]);
      }
    }
    return transpose;
  }

  private void set(int row, int column, float value) {
    panels[column / PANEL][LEAD + row * PANEL + column % PANEL] = value;
  }

  int panels() {
    return panels.length;
  }

  float[] panel(int index) {
    return panels[index];
  }

  /** Copies padded values into a row. */
  public void setRow(int row, float[] values) {
    for (int panel = 0; panel < panels.length; panel++) {
      System.arraycopy(values, panel * PANEL, panels[panel], LEAD + row * PANEL, PANEL);
    }
  }

  /** Overwrites each chain's padded outputs with its states times the first {@code rows} rows. */
  public void product(float[][] states, int chains, int rows, float[][] out) {
    for (int chain = 0; chain < chains; chain++) {
      Arrays.fill(out[chain], 0, panels.length * PANEL, 0);
    }
    for (int from = 0; from < rows; from += BLOCK) {
      int to = Math.min(rows, from + BLOCK);
      for (int panel = 0; panel < panels.length; panel++) {
        Kernels.PRODUCTS.addProduct(panels[panel], from, to, states, chains, out, panel * PANEL);
      }
    }
  }

  /** One output of {@link #product}, with the same bits. */
  public float product(float[] states, int rows, int column) {
    float[] panel = panels[column / PANEL];
    float sum = 0;
    for (int row = 0; row < rows; row++) {
      sum += panel[LEAD + row * PANEL + column % PANEL] * states[row];
    }
    return sum;
  }
}
