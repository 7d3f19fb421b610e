package io.leancd.datasets.internal.write;

import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.load.Recipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/**
 * Rows of units on their way to a sheet. A target's cells stand among the labels, and each is there
 * once its row was decoded.
 */
public final class Decoding {
  private final Recipe recipe;
  private final ObjIntConsumer<float[]> rows;
  private final float[] units;
  private final List<String> labels;

  /** {@code known} are the labels that the rows came with, if any. */
  public Decoding(
      Recipe recipe, int count, Optional<List<String>> known, ObjIntConsumer<float[]> rows) {
    this.recipe = recipe;
    this.rows = rows;
    units = new float[recipe.units()];
    labels =
        new ArrayList<>(known.orElse(Collections.nCopies(recipe.target() == null ? 0 : count, "")));
  }

  public double[] cells(int row) {
    rows.accept(units, row);
    if (recipe.target() != null && Cells.isMissing(labels.get(row))) {
      labels.set(row, recipe.target().spell(units));
    }
    return recipe.decode(units, row);
  }

  /** Some labels with the target's: in place of one of them, or after all if that is −1. */
  public List<Carried> among(List<Carried> others, int place) {
    List<Carried> all = new ArrayList<>(others);
    if (place >= 0) {
      all.set(place, new Carried(others.get(place).name(), labels));
    } else if (recipe.target() != null) {
      all.add(new Carried(recipe.target().name(), labels));
    }
    return all;
  }

  /** Cells by their column in the training file, with the target's. */
  public Map<Integer, List<String>> among(Map<Integer, List<String>> others) {
    Map<Integer, List<String>> all = new HashMap<>(others);
    if (recipe.target() != null) {
      all.put(recipe.target().column(), labels);
    }
    return all;
  }
}
