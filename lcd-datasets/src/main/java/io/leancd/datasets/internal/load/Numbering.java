package io.leancd.datasets.internal.load;

import com.google.common.base.CharMatcher;
import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Residues;
import io.leancd.datasets.internal.format.AlignedRows;
import io.leancd.datasets.spi.RowReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a sequence again for its residues, of which a model sees only those at its sites. */
public final class Numbering {
  private Numbering() {}

  public static Residues of(Loaded loaded, int row) {
    if (!loaded.recipe().hasSequences()) {
      throw new BadInputException(
          "Mutations go by letters and residue numbers, so they need a model of aligned sequences;"
              + " score the rows that you want to compare.");
    }
    List<Residues> found = new ArrayList<>();
    loaded
        .input()
        .reread(
            loaded.columns().roles().length(),
            new int[] {loaded.fileRows()[row]},
            (reader, cells, fileRow) ->
                found.add(
                    reader instanceof AlignedRows aligned
                        ? aligned.residues()
                        : ofCells(loaded, row, reader, cells)));
    return inTrainingSites(found.get(0), loaded);
  }

  private static Residues ofCells(Loaded loaded, int row, RowReader reader, double[] cells) {
    // A table that has the training file's columns also has the sites that were left out.
    String roles = loaded.columns().roles();
    int[] columns =
        roles.equals(loaded.recipe().roles())
            ? IntStream.range(0, roles.length())
                .filter(
                    column ->
                        roles.charAt(column) == Columns.DATA
                            || roles.charAt(column) == Columns.UNUSED)
                .toArray()
            : loaded.columns().modelled();
    String letters =
        Arrays.stream(columns)
            .mapToObj(column -> Input.text(reader, cells, column))
            .map(cell -> cell.length() == 1 ? cell : "?")
            .collect(Collectors.joining());
    return Residues.of(
        loaded.ids().isEmpty() ? "" : loaded.ids().get(0).values().get(row),
        letters,
        CharMatcher.none(),
        CharMatcher.is('-'));
  }

  /** A file that has only the modelled sites counts them from 1, unlike the model. */
  private static Residues inTrainingSites(Residues residues, Loaded loaded) {
    if (loaded.columns().roles().equals(loaded.recipe().roles())) {
      return residues;
    }
    List<Integer> trained = SiteNumbers.of(loaded.recipe());
    boolean aligned = Set.of("fasta", "stockholm").contains(loaded.input().format());
    Map<Integer, Integer> sites = new HashMap<>();
    for (int column = 0; column < trained.size(); column++) {
      sites.put(aligned ? loaded.columns().modelled()[column] : column + 1, trained.get(column));
    }
    return new Residues(
        residues.first(),
        residues.step(),
        residues.letters(),
        residues.sites().stream().map(site -> sites.getOrDefault(site, 0)).toList());
  }
}
