package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a choice of the model's columns, such as {@code 3,10-12,age}. */
final class ColumnList {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:\\s*-\\s*(\\d{1,9}))?");

  private ColumnList() {}

  /**
   * The columns' positions, from 1. A name comes before one of the {@code numbers} that is spelled
   * alike.
   */
  static List<Integer> positions(List<String> items, List<String> names, List<Integer> numbers) {
    return items.stream()
        .flatMapToInt(item -> positions(item.strip(), names, numbers))
        .distinct()
        .boxed()
        .toList();
  }

  private static IntStream positions(String item, List<String> names, List<Integer> numbers) {
    if (names.contains(item)) {
      return IntStream.of(names.indexOf(item) + 1);
    }
    Matcher range = RANGE.matcher(item);
    if (range.matches()) {
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first <= last && numbers.contains(first) && numbers.contains(last)) {
        return IntStream.rangeClosed(numbers.indexOf(first) + 1, numbers.indexOf(last) + 1);
      }
    }
    throw new BadInputException(
        "The model has no column '%s'; give names, positions from %d to %d, or ranges such as 2-5."
            .formatted(item, numbers.get(0), numbers.get(numbers.size() - 1)));
  }
}
