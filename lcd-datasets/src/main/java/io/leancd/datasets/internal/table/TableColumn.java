package io.leancd.datasets.internal.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table as states: first any bins of its numbers or dates, then its words. Model
 * files hold this.
 *
 * <p>A decoded cell is a state, plus the level from 0 to below 1 at which that state's curve gives
 * the value.
 *
 * @param pooled whether the last word stands for all rare ones
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TableColumn(
    String kind,
    List<String> words,
    boolean pooled,
    @Nullable Bins bins,
    @Nullable NumberStyle number,
    @Nullable DateStyle date) {
  public static final String NUMBER = "number";
  public static final String DATE = "date";
  public static final String YES_NO = "yes/no";
  public static final String CATEGORY = "category";

  /** The word for pooled categories. */
  static final String OTHER = "(other)";

  private Style style() {
    return number != null ? number : Objects.requireNonNull(date);
  }

  /** The states that are ranges of values. */
  public int binned() {
    return bins == null ? 0 : bins.states().size();
  }

  /** Each state's name, such as 17..22. */
  public List<String> states() {
    Stream<String> ranges =
        bins == null
            ? Stream.of()
            : IntStream.range(0, binned())
                .mapToObj(
                    state ->
                        style().spell(bins.low(state))
                            + (bins.low(state) < bins.high(state)
                                ? ".." + style().spell(bins.high(state))
                                : ""));
    return Stream.concat(ranges, words.stream()).toList();
  }

  /** Whether it is whole, and has so many states. */
  public boolean fits(int states) {
    return !kind.isEmpty()
        && states == binned() + words.size()
        && (bins == null
            || (bins.step() > 0
                && (number == null) != (date == null)
                && bins.states().stream().noneMatch(List::isEmpty)));
  }

  /**
   * This column as a later file spells it.
   *
   * @param comma the file's decimal mark, if that is surely not the training file's
   */
  public TableColumn asSpelledIn(
      Collection<String> cells, Optional<Boolean> comma, Optional<String> dateFormat) {
    NumberStyle numbers =
        number == null
            ? null
            : number.withComma(
                NumberStyle.markShownBy(cells).or(() -> comma).orElse(number.comma()));
    DateStyle dates = date;
    if (dates != null && !cells.isEmpty()) {
      ToDoubleFunction<String> own = dates.reader();
      List<String> unknown = cells.stream().filter(cell -> !words.contains(cell)).toList();
      if (dateFormat.isPresent() || unknown.stream().mapToDouble(own).anyMatch(Double::isNaN)) {
        // A spreadsheet may have saved the dates in its own way, or with day and month swapped.
        List<DateStyle> found = DateStyle.of(unknown, dateFormat);
        dates = found.size() == 1 ? found.get(0) : dates;
      }
    }
    return new TableColumn(kind, words, pooled, bins, numbers, dates);
  }

  /** Reads cells as values; a word gives NaN. */
  public ToDoubleFunction<String> values() {
    return bins == null ? cell -> Double.NaN : style().reader();
  }

  /** Finds each cell's state; −1 for one that the column has no state for. */
  public ToIntFunction<String> reader() {
    ToDoubleFunction<String> values = values();
    ToIntFunction<String> places = Spellings.among(words);
    return cell -> {
      double value = values.applyAsDouble(cell);
      if (bins != null && !Double.isNaN(value)) {
        return bins.stateOf(value);
      }
      int place = places.applyAsInt(cell);
      return place >= 0 ? binned() + place : pooled ? binned() + words.size() - 1 : -1;
    };
  }

  public boolean isFarOut(double value) {
    return bins != null && bins.isFarOut(value);
  }

  /**
   * The decoded cell of a column's units. States that are drawn get the given level; probabilities
   * give the likeliest word, or the median value.
   */
  public double decode(float[] units, int first, double level) {
    float[] own = Arrays.copyOfRange(units, first, first + binned() + words.size());
    float largest = Floats.max(own);
    if (Float.isNaN(largest)) {
      return Double.NaN;
    }
    int likeliest = Floats.indexOf(own, largest);
    double ofValues =
        IntStream.range(0, binned()).mapToDouble(state -> own[state]).reduce(0, Double::sum);
    if (largest == 1 || ofValues == 0 || (likeliest >= binned() && largest > ofValues)) {
      return likeliest + (likeliest < binned() ? level : 0);
    }
    int state = 0;
    double left = ofValues / 2;
    for (; state + 1 < binned() && left >= own[state]; state++) {
      left -= own[state];
    }
    return state + Math.min(0.999, left / own[state]);
  }

  /** A decoded cell as the training file would spell it. */
  public String spell(double cell) {
    int state = (int) cell;
    return bins != null && state < binned()
        ? style().spell(bins.value(state, cell - state))
        : words.get(state - binned());
  }

  /** A cell that is spelled as in another file, as the training file would spell it. */
  public String respell(String cell, TableColumn asThere) {
    if (Objects.equals(number, asThere.number) && Objects.equals(date, asThere.date)) {
      return cell;
    }
    double value = asThere.values().applyAsDouble(cell);
    return Double.isNaN(value)
        ? cell
        : number != null ? number.spellExactly(value) : style().spell(value);
  }
}
