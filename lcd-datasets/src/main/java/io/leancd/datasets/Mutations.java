package io.leancd.datasets;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Residues;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.mutations.MutantRows;
import io.leancd.datasets.internal.mutations.MutationTable;
import io.leancd.datasets.internal.mutations.Substitution;
import io.leancd.datasets.internal.write.Sheet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Single and multiple mutants, such as A103W or A103W:E106K, in a reference's own {@linkplain
 * Reference#residueNumbers residue numbers}. Immutable.
 *
 * <pre>{@code
 * Reference wildType = Reference.named(alignment, "BLAT_ECOLX").orElseThrow();
 * double[] scores = Mutations.read(table).logOdds(wildType, inference::freeEnergy, monitor);
 * }</pre>
 */
public final class Mutations {
  /** With fewer, some shift would fit by chance. */
  private static final int FEWEST_FOR_A_SHIFT = 4;

  private final MutationTable table;

  /** Nothing for an empty cell. */
  private final List<Optional<List<Substitution>>> mutants;

  private Mutations(MutationTable table) {
    this.table = table;
    mutants = IntStream.range(0, table.mutants().size()).mapToObj(this::parse).toList();
  }

  public static Mutations of(List<String> names) {
    return new Mutations(MutationTable.of(names));
  }

  /** A text table's column named mutation or mutant, or else its only column of mutants. */
  public static Mutations read(Path table) {
    return new Mutations(MutationTable.read(table));
  }

  /** Every change of one modelled residue to another letter. */
  public static Mutations singlesOf(Reference reference) {
    return of(noRows(reference, reference.residues()).singles());
  }

  private Optional<List<Substitution>> parse(int row) {
    String name = table.mutants().get(row);
    Optional<List<Substitution>> changes = Substitution.parse(name);
    if (changes.isEmpty() && !Cells.isMissing(name)) {
      throw refusal(
          row, "is not a mutant; write it as A103W, A103W:E106K, A103- or WT, or remove its row");
    }
    if (changes
        .filter(all -> all.stream().map(Substitution::number).distinct().count() < all.size())
        .isPresent()) {
      throw refusal(row, "changes one residue twice; keep one change");
    }
    return changes;
  }

  private BadInputException refusal(int row, String problem) {
    return new BadInputException(
        "%s: %s %s."
            .formatted(table.places().apply(row), Words.quote(table.mutants().get(row)), problem));
  }

  /** As they were spelled. */
  public List<String> names() {
    return table.mutants();
  }

  /** All columns of the table, that of the mutants among them. */
  public List<TextColumn> columns() {
    return Data.published(table.columns());
  }

  /**
   * Each mutant's log P(mutant) − log P(reference). It is NaN, with a warning, where the model
   * lacks the site or the new letter, and for an empty name.
   *
   * @param reference loaded for the model
   * @param freeEnergy the model's, for each of some rows
   * @throws BadInputException naming a mutant whose first letter is not the reference's
   */
  public double[] logOdds(
      Reference reference, Function<DataSet, double[]> freeEnergy, Monitor monitor) {
    Residues residues = reference.residues();
    Residues.range(reference.name())
        .filter(range -> range.get(1) != residues.last())
        .ifPresent(
            range ->
                monitor.warning(
                    "residue-range",
                    "The residues of %s end at %d, unlike its name; they are counted from %d, so check for insertions that the file leaves out."
                        .formatted(
                            Words.quote(reference.name()), residues.last(), residues.first())));
    MutantRows rows = noRows(reference, residues);
    // The reference is scored as a row among the others, so that a silent mutant gets exactly 0.
    rows.add(-1, "", List.of());
    for (int place = 0; place < mutants.size(); place++) {
      if (mutants.get(place).isPresent()) {
        requireWildType(place, rows, reference.name(), residues);
        rows.add(place, names().get(place), mutants.get(place).get());
      }
    }
    rows.warnOfUnscored(monitor);
    double[] scores = new double[mutants.size()];
    Arrays.fill(scores, Double.NaN);
    double[] energies = freeEnergy.apply(rows);
    for (int row = 1; row < energies.length; row++) {
      scores[rows.place(row)] = energies[0] - energies[row];
    }
    return scores;
  }

  private static MutantRows noRows(Reference reference, Residues residues) {
    return new MutantRows(reference, reference.recipe(), residues);
  }

  private void requireWildType(int place, MutantRows rows, String name, Residues residues) {
    for (Substitution change : mutants.get(place).orElseThrow()) {
      if (!rows.fits(change, 0)) {
        throw refusal(
            place,
            "has %s at residue %d, but the reference%s has %s there; %s"
                .formatted(
                    change.from(),
                    change.number(),
                    name.isEmpty() ? "" : " " + Words.quote(name),
                    residues.letters().charAt(residues.index(change.number())),
                    remedy(rows, residues)));
      }
    }
  }

  /** Tables and alignments often count from different residues. */
  private String remedy(MutantRows rows, Residues residues) {
    List<Substitution> all =
        mutants.stream()
            .flatMap(Optional::stream)
            .flatMap(List::stream)
            .map(change -> new Substitution(change.from(), change.number(), change.from()))
            .distinct()
            .toList();
    OptionalInt shift =
        IntStream.range(0, all.size() < FEWEST_FOR_A_SHIFT ? 0 : residues.letters().length())
            .map(index -> residues.number(index) - all.get(0).number())
            .filter(
                by ->
                    by != 0
                        && residues.first() > by
                        && all.stream().allMatch(change -> rows.fits(change, by)))
            .findFirst();
    return shift.isPresent()
        ? "all mutants would fit if its residues were %d to %d, so end its name in /%1$d-%2$d"
            .formatted(residues.first() - shift.getAsInt(), residues.last() - shift.getAsInt())
        : "mend the mutant, or check the reference, whose residues are %d to %d"
            .formatted(residues.first(), residues.last());
  }

  /**
   * Writes the table with one more column, in which NaN is an empty cell. If the name is taken, it
   * gets a number.
   */
  public void write(DataWriter writer, String name, double[] scores) {
    Set<String> taken = columns().stream().map(TextColumn::name).collect(Collectors.toSet());
    String free =
        Stream.concat(
                Stream.of(name),
                Stream.iterate(2, number -> number + 1).map(number -> name + "_" + number))
            .filter(own -> !taken.contains(own))
            .findFirst()
            .orElseThrow();
    writer.write(
        new Sheet(
            scores.length,
            table.columns(),
            List.of(),
            List.of(free),
            Optional.empty(),
            true,
            sink -> {
              for (int row = 0; row < scores.length; row++) {
                sink.accept(
                    row,
                    new double[] {scores[row]},
                    new @Nullable String[] {Double.isNaN(scores[row]) ? "" : null});
              }
            }));
  }
}
