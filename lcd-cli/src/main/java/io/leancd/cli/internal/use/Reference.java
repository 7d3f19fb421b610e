package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.datasets.Data;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the row that others are scored against. */
final class Reference {
  private Reference() {}

  /** The row with this id, or with an id whose first word it is, as in a FASTA header. */
  static Optional<DataSet> named(String name, Data data) {
    int[] rows = matching(data, name::equals);
    if (rows.length == 0) {
      rows = matching(data, id -> id.startsWith(name + " ") || id.startsWith(name + "\t"));
    }
    if (rows.length > 1) {
      throw new BadInputException(
          "%s has %d rows named '%s'; put the reference in a file of its own, and name that."
              .formatted(data.file(), rows.length, name));
    }
    return rows.length == 0 ? Optional.empty() : Optional.of(data.select(rows));
  }

  private static int[] matching(Data data, Predicate<String> test) {
    return IntStream.range(0, data.rows())
        .filter(row -> data.ids().stream().anyMatch(ids -> test.test(ids.values().get(row))))
        .toArray();
  }

  static DataSet onlyRow(Data data, String remedy) {
    if (data.rows() != 1) {
      throw new BadInputException(
          "The reference must be one row, but %s has %d rows; %s."
              .formatted(data.file(), data.rows(), remedy));
    }
    return data;
  }

  static BadInputException notFound(String name, Data data) {
    String remedy =
        data.ids().isEmpty()
            ? "the rows have no ids, so give a file that holds the reference"
            : data.ids().get(0).values().stream()
                .limit(3)
                .collect(Collectors.joining("', '", "the names begin '", "'"));
    return new BadInputException(
        "--reference '%s' is neither a file nor a row of %s; %s."
            .formatted(name, data.file(), remedy));
  }
}
