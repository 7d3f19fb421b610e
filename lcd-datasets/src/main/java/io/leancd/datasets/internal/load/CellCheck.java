package io.leancd.datasets.internal.load;

import io.leancd.api.Units;
import io.leancd.datasets.internal.Words;

/** Refuses an encoded row that the model's units cannot take, naming the cell in the file. */
record CellCheck(CellKind type) {
  /** Returns the row's missing cells. */
  int check(Table table, Recipe recipe, Units layout, int row, float[] units) {
    int missing = 0;
    CategoricalCoding coding = recipe.categorical();

    for (int column = 0; column < table.width(); column++) {
      float value = units[layout.firstUnit(column)];
      missing += Float.isNaN(value) ? 1 : 0;
      if (coding != null && value == CategoricalCoding.UNKNOWN) {
        throw table.badCell(
            row,
            column,
            "is not one of the column's states (%s); mend it, or give a `data.alphabet` that has it"
                .formatted(Words.some(coding.alphabet(column))));
      }
      if (type == CellKind.PROBABILITIES && (value < 0 || value > 1)) {
        throw table.badCell(
            row,
            column,
            "is outside 0..1, which binary units need; "
                + table
                    .input()
                    .remedy(
                        "add `data.scale=true` or `data.binarize=threshold`, or train with"
                            + " `visible=gaussian` or, for columns of any kind, `visible=table`",
                        "mend it, or prepare the file and the training data alike, as with"
                            + " `data.scale=true` or `data.binarize=threshold`"));
      }
      if (Float.isInfinite(value)) {
        throw table.badCell(row, column, "is too far from the training data to be scaled; mend it");
      }
    }
    return missing;
  }
}
