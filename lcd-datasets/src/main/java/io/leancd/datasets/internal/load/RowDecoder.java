package io.leancd.datasets.internal.load;

import io.leancd.datasets.internal.Cells;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a model's rows back into the data's cells. */
public final class RowDecoder {
  private final @Nullable NumericCoding numeric;
  private final @Nullable CategoricalCoding categorical;
  private final int width;

  public RowDecoder(Recipe recipe) {
    numeric = recipe.numeric();
    categorical = recipe.categorical();
    width = recipe.width();
  }

  /** Numbers, or the places of states in their alphabets. */
  public float[] numbers(float[] units) {
    float[] cells = new float[width];
    if (numeric != null) {
      for (int column = 0; column < width; column++) {
        cells[column] = numeric.decode(column, units[column]);
      }
    } else {
      Objects.requireNonNull(categorical).decode(units, cells);
    }
    return cells;
  }

  public String[] texts(float[] units) {
    float[] cells = numbers(units);
    String[] texts = new String[width];
    for (int column = 0; column < width; column++) {
      texts[column] =
          Float.isNaN(cells[column])
              ? "?"
              : categorical == null
                  ? Cells.format(cells[column])
                  : categorical.alphabet(column).get((int) cells[column]);
    }
    return texts;
  }
}
