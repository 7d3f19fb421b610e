package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.SumKernels.LEAD;

import java.util.Arrays;

/** The plain form of {@link ProductKernels}. */
final class ScalarProducts implements ProductKernels {
  @Override
  public void addProduct(
      float[] panel, int from, int to, float[][] states, int chains, float[][] out, int at) {
    for (int chain = 0; chain < chains; chain++) {
      for (int row = from; row < to; row++) {
        addRow(panel, row, states[chain][row], out[chain], at);
      }
    }
  }

  @Override
  public void sparseProduct(
      float[] panel, int[] rows, float[] states, int count, float[] out, int at) {
    Arrays.fill(out, at, at + PANEL, 0);
    for (int place = 0; place < count; place++) {
      addRow(panel, rows[place], states[place], out, at);
    }
  }

  private static void addRow(float[] panel, int row, float state, float[] out, int at) {
    for (int j = 0; j < PANEL; j++) {
      out[at + j] += panel[LEAD + row * PANEL + j] * state;
    }
  }
}
