package io.leancd.datasets.internal.load;

import io.leancd.api.Units;
import io.leancd.datasets.internal.Words;

/** Refuses an encoded row that the model's units cannot take, naming the cell in the file. */
record CellCheck(CellKind type, boolean missingAllowed) {
  void check(Table table, Recipe recipe, Units layout, int row, float[] units) {
    CategoricalCoding coding = recipe.categorical();

    for (int column = 0; column < table.width(); column++) {
      float value = units[layout.firstUnit(column)];
      if (Float.isNaN(value) && !missingAllowed) {
        throw table.badCell(
            row,
            column,
            "is missing, and only imputing takes missing cells; "
                + table
                    .input()
                    .remedy(
                        "fill it in, remove the row, or leave the column out with `data.drop`",
                        "fill it in, as `Inference.impute()` does, or remove the row"));
      }
      if (coding != null && value == CategoricalCoding.UNKNOWN) {
        throw table.badCell(
            row,
            column,
            "is not one of the column's states (%s); %s"
                .formatted(
                    Words.some(coding.alphabet(column)),
                    table
                        .input()
                        .remedy(
                            "mend it, or give a `data.alphabet` that has it",
                            "mend it, remove the row, or train a new model from scratch on rows"
                                + " that have it")));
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
                            + " `visible=gaussian`",
                        "mend it, or prepare the file and the training data alike, as with"
                            + " `data.scale=true` or `data.binarize=threshold`"));
      }
      if (Float.isInfinite(value)) {
        throw table.badCell(row, column, "is too far from the training data to be scaled; mend it");
      }
    }
  }
}
