package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.table.Spellings;
import io.leancd.datasets.internal.table.TableColumn;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Prepares single rows in memory, as a file's would be. Thread-safe. */
public final class RawRows {
  private static final int MOST_NAMES = 40;

  private final Recipe recipe;
  private final Units layout;
  private final List<String> names;
  private final int[] amongAll;
  private final List<ToIntFunction<String>> tableReaders;

  public RawRows(Recipe recipe) {
    this.recipe = recipe;
    layout = recipe.layout();
    names = recipe.columns().modelledNames();
    amongAll = recipe.columns().modelled();
    tableReaders =
        recipe.table() == null
            ? List.of()
            : recipe.table().stream().map(TableColumn::reader).toList();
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
    Target target = recipe.target();
    return labelled(
        inOrder(names.stream().map(cells::get).toList()),
        target == null ? null : cells.get(target.name()));
  }

  /** From cells for only some columns. */
  public float[] some(Map<String, ?> cells) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    names.forEach(name -> all.put(name, null));
    if (recipe.target() != null) {
      all.put(recipe.target().name(), null);
    }
    cells.forEach(
        (given, cell) -> {
          String name = Cells.composed(given);
          if (!all.containsKey(name)) {
            throw new BadInputException(
                "The model has no column %s; it has %s."
                    .formatted(
                        Words.quote(name), Words.some(List.copyOf(all.keySet()), MOST_NAMES)));
          }
          all.put(name, cell);
          TableColumn column =
              recipe.table() == null || !names.contains(name)
                  ? null
                  : recipe.table().get(names.indexOf(name));
          if (column != null
              && column.isFarOut(
                  column.values().applyAsDouble(inTableStyle(cell, names.indexOf(name))))) {
            throw refusal(
                cell,
                names.indexOf(name),
                "lies far outside the training rows' range; give a value within it");
          }
        });
    return byName(all);
  }

  /**
   * A cell as the training file would spell it. Numbers may have a point, and dates be in ISO form.
   */
  public String inTableStyle(@Nullable Object cell, int column) {
    TableColumn own = Objects.requireNonNull(recipe.table()).get(column);
    String text = text(cell);
    return own.respell(
        text,
        own.asSpelledIn(
            List.of(text),
            cell instanceof Number ? Optional.of(false) : Optional.empty(),
            Optional.empty()));
  }

  private float[] labelled(float[] units, @Nullable Object cell) {
    Target target = recipe.target();
    if (target != null && !Cells.isMissing(text(cell))) {
      int label = Spellings.among(target.classes()).applyAsInt(text(cell));
      if (label < 0) {
        throw new BadInputException(
            "%s is not one of the target's classes (%s); mend it, or give null."
                .formatted(Words.quote(text(cell)), Words.some(target.classes())));
      }
      Arrays.fill(units, layout.size(), units.length, 0);
      units[layout.size() + label] = 1;
    }
    return units;
  }

  public float[] inOrder(List<?> cells) {
    boolean all = cells.size() != names.size();
    if (all && cells.size() != recipe.roles().length()) {
      throw new BadInputException(
          "The row has %s, but the model takes %d: %s."
              .formatted(Words.count(cells.size(), "cell"), names.size(), Words.some(names)));
    }
    float[] units = new float[recipe.units()];
    Arrays.fill(units, layout.size(), units.length, Float.NaN);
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
      Objects.requireNonNull(recipe.numeric()).encoder(names.size()).encode(units, 0);
    }
    Target target = recipe.target();
    return labelled(
        units, all && target != null && target.column() >= 0 ? cells.get(target.column()) : null);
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
    if (recipe.readsSpins() && (number == 0 || Math.abs(number) > 1)) {
      throw refusal(cell, column, "is not a spin; give -1 or +1");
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
    int state =
        tableReaders.isEmpty()
            ? coding.stateOf(column, spelling, spelling, false)
            : tableReaders.get(column).applyAsInt(inTableStyle(cell, column));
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
