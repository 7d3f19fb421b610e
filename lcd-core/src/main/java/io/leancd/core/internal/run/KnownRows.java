package io.leancd.core.internal.run;

import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Units;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Gaps;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A run's checked rows, without those that have nothing to teach.
 *
 * @param missingCells those of the rows that are kept, without labels
 * @param rowsWithGaps the rows that have those
 * @param emptyRows the rows that were left out, since all their cells are missing
 */
record KnownRows(
    DataSet data, long missingCells, int rowsWithGaps, int unlabelledRows, int emptyRows) {
  /**
   * A column that no row has is refused if the model is {@code fresh}, and has not learnt it
   * before.
   */
  static KnownRows of(DataSet checked, Units units, boolean fresh) {
    int[] gapped = Gaps.rowsOf(checked);
    int[] missing = new int[units.columns()];
    BitSet kept = new BitSet();
    kept.set(0, checked.rows());
    long cells = 0;
    int rows = 0;
    int unlabelled = 0;
    for (int row : gapped) {
      float[] values = Gaps.cells(checked, row);
      int[] columns = Gaps.columnsOf(values, units);
      Arrays.stream(columns).forEach(column -> missing[column]++);
      if (columns.length == units.columns()) {
        kept.clear(row);
        continue;
      }
      int labels = units.classes() > 0 && Gaps.label(values, units) < 0 ? 1 : 0;
      unlabelled += labels;
      cells += columns.length - labels;
      rows += columns.length > labels ? 1 : 0;
    }
    int empty = Ints.indexOf(missing, checked.rows());
    if (empty >= 0 && (fresh || kept.isEmpty())) {
      throw new BadInputException(
          "Column %d is missing in every row, so nothing can be learnt of it; leave it out."
              .formatted(empty + 1));
    }
    int left = checked.rows() - kept.cardinality();
    return new KnownRows(
        left == 0 ? checked : CheckedData.of(checked.select(kept.stream().toArray()), units),
        cells,
        rows,
        unlabelled,
        left);
  }

  void tell(Monitor monitor) {
    if (emptyRows > 0) {
      monitor.warning(
          "empty-rows",
          "Every cell is missing in %d of the rows, which are left out.".formatted(emptyRows));
    }
    if (missingCells > 0) {
      monitor.note(
          "Gaps are summed out: %d, in %d of the %d rows."
              .formatted(missingCells, rowsWithGaps, data.rows()));
    }
    if (unlabelledRows > 0) {
      monitor.note(
          "Rows without a label teach only what rows are like: %d of %d."
              .formatted(unlabelledRows, data.rows()));
    }
  }
}
