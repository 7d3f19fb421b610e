package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prepares single rows in memory, as a file's would be. Thread-safe. */
public final class RawRows {
  private final Recipe recipe;
  private final Units layout;
  private final List<String> names;
  private final int[] amongAll;

  public RawRows(Recipe recipe) {
    this.recipe = recipe;
    layout = recipe.layout();
    names = recipe.columns().modelledNames();
    amongAll = recipe.columns().modelled();
  }

  public float[] byName(Map<String, ?> cells) {
    List<String> absent = names.stream().filter(name -> !cells.containsKey(name)).toList();
    if (!absent.isEmpty()) {
      throw new BadInputException(
          "The row lacks the model's columns %s; add them, with null for a missing cell."
              .formatted(Words.some(absent)));
    }
    if (Set.copyOf(names).size() < names.size()) {
      throw new BadInputException(
          "Some of the model's columns share a name; give the cells as a list.");
    }
    return inOrder(names.stream().map(cells::get).toList());
  }

  public float[] inOrder(List<?> cells) {
    boolean all = cells.size() != names.size();
    if (all && cells.size() != recipe.roles().length()) {
      throw new BadInputException(
          "The row has %s, but the model takes %d: %s."
              .formatted(Words.count(cells.size(), "cell"), names.size(), Words.some(names)));
    }
    float[] units = new float[layout.size()];
    CategoricalCoding coding = recipe.categorical();
    for (int column = 0; column < names.size(); column++) {
      Object cell = cells.get(all ? amongAll[column] : column);
      if (coding == null) {
        // Adding zero turns -0 into 0.
        units[column] = (float) number(cell, column) + 0f;
      } else {
        CategoricalCoding.place(state(coding, cell, column), layout, column, units);
      }
    }
    if (coding == null) {
      Objects.requireNonNull(recipe.numeric()).encoder(units.length).encode(units, 0);
    }
    return units;
  }

  private double number(@Nullable Object cell, int column) {
    double number;
    if (cell instanceof Number given) {
      number = given.doubleValue();
    } else if (cell instanceof Boolean given) {
      number = given ? 1 : 0;
    } else if (Cells.isMissing(text(cell))) {
      number = Double.NaN;
    } else if (Cells.isNumber(text(cell)) && !text(cell).contains(",")) {
      number = Double.parseDouble(text(cell));
    } else {
      throw refusal(cell, column, "is not a number; give one, with a point as its decimal mark");
    }
    if (Float.isInfinite((float) number)) {
      throw refusal(cell, column, "is too large; mend it");
    }
    return number;
  }

  private int state(CategoricalCoding coding, @Nullable Object cell, int column) {
    String text = text(cell);
    if (Cells.isMissing(text) && coding.state(column, text) < 0) {
      return CategoricalCoding.MISSING;
    }
    boolean lowerCase =
        !coding.kind().equals(CategoricalCoding.TABLE) && coding.state(column, text) < 0;
    String spelling = lowerCase ? text.toUpperCase(Locale.ROOT) : text;
    int state = coding.stateOf(column, spelling, spelling, false);
    if (state < 0) {
      throw refusal(
          cell,
          column,
          "is not one of the column's states (%s); mend it, or give null for a missing cell"
              .formatted(Words.some(coding.alphabet(column))));
    }
    return state;
  }

  private static String text(@Nullable Object cell) {
    return cell instanceof Double || cell instanceof Float
        ? Cells.format(((Number) cell).doubleValue())
        : Objects.toString(cell, "").strip();
  }

  private BadInputException refusal(@Nullable Object cell, int column, String problem) {
    return new BadInputException(
        "Column %s: %s %s."
            .formatted(Columns.describe(names, column), Words.quote(text(cell)), problem));
  }
}
