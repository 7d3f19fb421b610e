package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.datasets.Preprocessing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads cells that are given as {@code COLUMN=VALUE}. */
final class GivenList {
  private GivenList() {}

  /** The cells under the model's names for their columns. */
  static Map<String, String> cells(List<String> items, Preprocessing preprocessing) {
    List<String> names =
        Stream.concat(preprocessing.columnNames().stream(), preprocessing.target().stream())
            .toList();
    Map<String, String> cells = new LinkedHashMap<>();
    for (String item : items) {
      // Both a name and a value may have the sign in them, as <=50K has.
      int sign =
          names.stream()
              .filter(name -> item.startsWith(name + "="))
              .mapToInt(String::length)
              .max()
              .orElse(item.indexOf('='));
      if (sign <= 0 || item.substring(sign + 1).isBlank()) {
        throw new BadInputException(
            "--given is '%s'; write COLUMN=VALUE, as in sex=Female.".formatted(item));
      }
      String column = item.substring(0, sign).strip();
      String name =
          names.contains(column) || !column.matches("\\d{1,9}")
              ? column
              : preprocessing.nameAt(Integer.parseInt(column));
      if (cells.put(name, item.substring(sign + 1).strip()) != null) {
        throw new BadInputException(
            "--given names the column '%s' twice; keep one.".formatted(column));
      }
    }
    return cells;
  }
}
