package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.kernel.UnitHash;
import io.leancd.core.internal.random.Address;
import java.util.Arrays;

/**
 * Guesses at missing cells from their own column alone: where chains begin, and what rough
 * statistics use.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StandIns(Units units, double[] means) {
  /**
   * Replaces each gap by a state that is as likely as its mean says, or by the mean of a real
   * number.
   */
  public void fill(float[] cells, long key) {
    for (int column : Gaps.columnsOf(cells, units)) {
      int first = units.firstUnit(column);
      double draw = UnitHash.uniform(key, column);
      if (units.isOneHot(column)) {
        int end = units.firstUnit(column + 1);
        int on = first;
        for (double sum = means[on]; sum < draw && on < end - 1; sum += means[on]) {
          on++;
        }
        Arrays.fill(cells, first, end, 0);
        cells[on] = 1;
      } else {
        cells[first] = units.isContinuous() ? (float) means[first] : draw < means[first] ? 1 : 0;
      }
    }
  }

  /** A copy of a few rows with their gaps filled, in which all count alike. */
  public DataSet filled(DataSet rows, long key) {
    float[][] filled = new float[rows.rows()][];
    for (int row = 0; row < filled.length; row++) {
      filled[row] = Gaps.cells(rows, row);
      fill(filled[row], Address.with(key, row));
    }
    return DataSet.of(filled);
  }
}
