package io.leancd.datasets.internal.load;

import io.leancd.api.Units;
import io.leancd.datasets.internal.Words;

/** Refuses an encoded row that the model's units cannot take, naming the cell in the file. */
record CellCheck(Units.Type type, boolean missingAllowed) {
  void check(Table table, Recipe recipe, int row, float[] units) {
    CategoricalCoding coding = recipe.categorical();
    int unit = 0;
    for (int column = 0; column < table.width(); column++) {
      float value = units[unit];
      if (Float.isNaN(value) && !missingAllowed) {
        throw table.badCell(
            row,
            column,
            "is missing, and only imputing takes missing cells; "
                + table
                    .input()
                    .remedy(
                        "fill it in, remove the row, or leave the column out with --drop",
                        "fill it in, as 'lcd impute' does, or remove the row"));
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
                            "mend it, or give an --alphabet that has it",
                            "mend it, remove the row, or train again on rows that have it")));
      }
      if (type == Units.Type.BINARY && (value < 0 || value > 1)) {
        throw table.badCell(
            row,
            column,
            "is outside 0..1, which binary units need; "
                + table
                    .input()
                    .remedy(
                        "add --scale or --binarize threshold, or train with --visible gaussian",
                        "mend it, or prepare the file and the training data alike, as with --scale"
                            + " or --binarize threshold"));
      }
      if (Float.isInfinite(value)) {
        throw table.badCell(row, column, "is too far from the training data to be scaled; mend it");
      }
      unit += coding == null ? 1 : coding.alphabet(column).size();
    }
  }
}
