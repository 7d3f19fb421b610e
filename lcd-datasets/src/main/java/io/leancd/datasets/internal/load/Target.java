package io.leancd.datasets.internal.load;

import com.google.common.collect.Maps;
import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Alphabets;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.table.Spellings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * The column that a model predicts. Model files hold this.
 *
 * @param column its place in the training file; −1 if the labels came from elsewhere
 */
public record Target(int column, String name, List<String> classes) {
  /** More numbers than this, with fractions among them, are measurements. */
  private static final int MOST_NUMBERS = 20;

  static Target fit(Source source, Labels labels, Monitor monitor) {
    Map<String, Double> counts = new HashMap<>();
    Arrays.stream(source.rows())
        .mapToObj(labels.cells()::get)
        .filter(cell -> !Cells.isMissing(cell))
        .forEach(cell -> counts.merge(Cells.composed(cell), 1.0, Double::sum));
    List<String> merges = new ArrayList<>();
    List<String> classes =
        Spellings.merged(counts, merges::add).keySet().stream().sorted(Spellings.ORDER).toList();
    String place =
        "%s: the target %s".formatted(source.table().input().file(), Words.quote(labels.name()));
    if (classes.size() < 2) {
      throw new BadInputException(
          "%s has %s, so there is nothing to predict; give rows of at least two classes, or leave out `data.target`."
              .formatted(
                  place,
                  classes.isEmpty()
                      ? "no labels"
                      : "only one class, " + Words.quote(classes.get(0))));
    }
    boolean measured =
        classes.stream().allMatch(Cells::isNumber)
            && classes.stream().anyMatch(cell -> cell.matches(".*[.,]\\d*[1-9].*"));
    if (classes.size() > Alphabets.MOST_STATES
        || (classes.size() > MOST_NUMBERS
            && (measured || 2 * classes.size() > source.rows().length))) {
      throw new BadInputException(
          "%s has %d different cells, which are no classes. To predict a number, leave out `data.target`, train with `visible=table`, and impute it."
              .formatted(place, classes.size()));
    }
    if (!merges.isEmpty()) {
      monitor.warning(
          "state-spellings",
          "%s: took %s; if they differ, rename one.".formatted(place, Words.some(merges)));
    }
    return new Target(labels.column(), labels.name(), classes);
  }

  /** The classes of some rows, with −1 for a label that is missing or was never seen. */
  int[] codes(Source source, int[] rows, Monitor monitor) {
    if (source.target().isEmpty()) {
      return Arrays.stream(rows).map(row -> -1).toArray();
    }
    List<String> cells = source.target().get().cells();
    ToIntFunction<String> places = Spellings.among(classes);
    Map<String, Integer> found = new LinkedHashMap<>();
    int[] codes =
        Arrays.stream(rows)
            .map(
                row ->
                    found.computeIfAbsent(
                        cells.get(row),
                        cell -> Cells.isMissing(cell) ? -1 : places.applyAsInt(cell)))
            .toArray();
    CategoryAdvice.onUnseen(
        source.table(),
        Maps.filterValues(found, code -> code < 0).keySet().stream()
            .filter(cell -> !Cells.isMissing(cell))
            .map(cell -> Words.quote(cell) + " in the target")
            .toList(),
        monitor);
    return codes;
  }

  /** The likeliest class of a whole row of units; "?" if it is missing. */
  public String spell(float[] units) {
    float[] own = Arrays.copyOfRange(units, units.length - classes.size(), units.length);
    return Float.isNaN(own[0]) ? "?" : classes.get(Floats.indexOf(own, Floats.max(own)));
  }
}
