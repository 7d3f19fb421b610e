package io.leancd.datasets.internal.mutations;

import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.format.PlainTable;
import io.leancd.datasets.internal.load.Input;
import io.leancd.datasets.spi.DataSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A table of which one column names mutants. All cells stay as they are spelled.
 *
 * @param places where each row stands, in words
 */
public record MutationTable(List<Carried> columns, int mutantColumn, IntFunction<String> places) {
  /**
   * In order of preference. The first is in residue numbers where {@code lcd score --mutants}
   * writes both it and the second.
   */
  private static final List<String> USUAL_NAMES =
      List.of("mutation", "mutant", "mutations", "mutants", "hgvs_pro", "aa_substitutions");

  public static MutationTable of(List<String> mutants) {
    return new MutationTable(
        List.of(new Carried("mutant", List.copyOf(mutants))), 0, row -> "Mutant " + (row + 1));
  }

  public static MutationTable read(Path file) {
    List<Long> lines = new ArrayList<>();
    List<List<String>> rows;
    try {
      rows = PlainTable.read(DataSource.of(file), lines::add);
    } catch (IOException e) {
      throw Input.unreadable(file, e);
    }
    List<String> first = rows.get(0);
    OptionalInt named =
        USUAL_NAMES.stream()
            .flatMapToInt(
                name ->
                    IntStream.range(0, first.size())
                        .filter(column -> first.get(column).equalsIgnoreCase(name)))
            .findFirst();
    int mutants = named.orElseGet(() -> likeliest(file, rows));
    String top = first.get(mutants);
    int header =
        named.isPresent() || (!top.matches(".*\\d.*") && Substitution.parse(top).isEmpty()) ? 1 : 0;
    if (rows.size() == header) {
      throw new BadInputException(
          "%s has a header but no mutants; add some, such as A103W.".formatted(file));
    }
    List<Carried> columns =
        IntStream.range(0, first.size())
            .mapToObj(
                column ->
                    new Carried(
                        header > 0
                            ? first.get(column)
                            : column == mutants ? "mutant" : "column" + (column + 1),
                        rows.stream().skip(header).map(row -> row.get(column)).toList()))
            .toList();
    return new MutationTable(
        columns, mutants, row -> "%s, line %d".formatted(file, lines.get(row + header)));
  }

  /** The one column in which half of the cells or more are mutants. */
  private static int likeliest(Path file, List<List<String>> rows) {
    int[] candidates =
        IntStream.range(0, rows.get(0).size())
            .filter(
                column ->
                    2
                            * rows.stream()
                                .filter(row -> Substitution.parse(row.get(column)).isPresent())
                                .count()
                        >= rows.size())
            .toArray();
    if (candidates.length != 1) {
      throw new BadInputException(
          "%s has %s of mutants such as A103W or A103W:E106K; give it a header in which the one to score is named mutant."
              .formatted(file, candidates.length == 0 ? "no column" : "several columns"));
    }
    return candidates[0];
  }

  public List<String> mutants() {
    return columns.get(mutantColumn).values();
  }
}
