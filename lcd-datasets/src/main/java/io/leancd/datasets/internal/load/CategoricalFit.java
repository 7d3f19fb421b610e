package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Alphabets;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.table.Spellings;
import io.leancd.datasets.spi.Layout.Content;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chooses the alphabets of a table's columns. */
final class CategoricalFit {

  private static final double SHARE_OF_NUCLEOTIDES = 0.9;

  static final String ALL_MISSING =
      "is missing, as is the whole column; leave it out with `data.drop`";

  private CategoricalFit() {}

  static CategoricalCoding fit(Table table, int[] rows) {
    Optional<String> given = table.input().settings().find(DataKeys.ALPHABET).map(String::strip);
    if (given.isPresent()) {
      return given(given.get(), Table.hasSequences(table.layout()));
    }
    if (Table.hasGenotypes(table.layout())
        && Arrays.stream(table.columns().modelled())
            .allMatch(column -> table.layout().content(column) == Content.NUMBERS)) {
      // A count that no row has is rare, not impossible.
      return new CategoricalCoding(
          List.of(Recipe.numbersBelow(table.layout().decided().get(Hints.PLOIDY) + 1)),
          CategoricalCoding.TABLE);
    }
    List<Map<String, Integer>> counts = counts(table, rows);
    if (Table.hasSequences(table.layout())) {
      return given(guess(counts, table.input().settings()), true);
    }
    List<List<String>> alphabets = new ArrayList<>();
    for (Map<String, Integer> column : counts) {
      if (column.isEmpty()) {
        throw table.badCell(rows[0], alphabets.size(), ALL_MISSING);
      }
      if (column.size() > Alphabets.MOST_STATES) {
        throw new BadInputException(
            "%s, column %s has %d different cells, but a categorical column takes at most %d; set it aside with `data.id`, `data.label` or `data.drop`, or bin numbers with `visible=table`."
                .formatted(
                    table.input().file(),
                    table.describe(alphabets.size()),
                    column.size(),
                    Alphabets.MOST_STATES));
      }
      alphabets.add(column.keySet().stream().sorted(Spellings.ORDER).toList());
    }
    return new CategoricalCoding(alphabets, CategoricalCoding.TABLE);
  }

  /** How often each column has each spelling. */
  private static List<Map<String, Integer>> counts(Table table, int[] rows) {
    int[][] counts =
        IntStream.range(0, table.width())
            .mapToObj(column -> new int[table.spellings(column).size()])
            .toArray(int[][]::new);
    table.forEach(
        rows,
        (row, cells) -> {
          for (int column = 0; column < counts.length; column++) {
            if (!Float.isNaN(cells[column])) {
              counts[column][(int) cells[column]]++;
            }
          }
        });
    List<Map<String, Integer>> bySpelling = new ArrayList<>();
    for (int[] column : counts) {
      List<String> spellings = table.spellings(bySpelling.size());
      bySpelling.add(
          IntStream.range(0, column.length)
              .filter(code -> column[code] > 0)
              .boxed()
              .collect(Collectors.toMap(spellings::get, code -> column[code])));
    }
    return bySpelling;
  }

  private static String guess(List<Map<String, Integer>> counts, Settings settings) {
    ToDoubleFunction<String> total =
        letters ->
            counts.stream()
                .flatMap(column -> column.entrySet().stream())
                .filter(entry -> entry.getKey().matches(letters))
                .mapToLong(Map.Entry::getValue)
                .sum();
    if (total.applyAsDouble("[A-Z]") < total.applyAsDouble("[^-A-Z]")
        && !Hints.asFirstRelease(settings)) {
      // Spins or genotypes, in symbols of their own.
      return counts.stream()
          .flatMap(column -> column.keySet().stream())
          .distinct()
          .sorted()
          .collect(Collectors.joining());
    }
    if (total.applyAsDouble("[ACGTUN]") < SHARE_OF_NUCLEOTIDES * total.applyAsDouble("[^-]")) {
      return "protein";
    }
    return total.applyAsDouble("U") > total.applyAsDouble("T") ? "rna" : "dna";
  }

  private static CategoricalCoding given(String name, boolean sequences) {
    List<String> states = Alphabets.states(name, sequences);
    if (states.size() < 2
        || Set.copyOf(states).size() < states.size()
        || states.stream().anyMatch(Cells::isMissing)) {
      throw new BadInputException(
          "The alphabet is %s; give protein, rna, dna, or two or more different states, as in ACGT- or low,mid,high."
              .formatted(Words.quote(name)));
    }
    return new CategoricalCoding(
        List.of(states),
        Alphabets.standard(name)
            .orElse(sequences ? CategoricalCoding.LETTERS : CategoricalCoding.TABLE));
  }
}
