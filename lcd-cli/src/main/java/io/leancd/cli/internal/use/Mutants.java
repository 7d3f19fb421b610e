package io.leancd.cli.internal.use;

import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import io.leancd.core.Inference;
import io.leancd.datasets.Preprocessing;
import io.leancd.datasets.Reference;
import io.leancd.datasets.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Every row that differs from a reference in one column. */
final class Mutants {
  /** {@code unit} is the one that is flipped, or becomes its column's state. */
  private record Change(int column, int unit, String from, String to) {}

  private final float[] reference;
  private final List<String> columnNames;
  private final List<Integer> sites;
  private final Map<Integer, Integer> residues;
  private final List<Change> changes = new ArrayList<>();

  Mutants(Reference referenceRow, Units units, Preprocessing preprocessing) {
    sites = preprocessing.sites();
    residues = preprocessing.hasSequences() ? referenceRow.residueNumbers() : Map.of();
    reference = new float[units.size()];
    referenceRow.copyValues(0, reference);
    columnNames = preprocessing.columnNames();
    if (Floats.asList(reference).contains(Float.NaN)) {
      throw new BadInputException(
          "The reference has gaps; fill them first, as 'lcd impute --draw' does.");
    }
    if (units.isContinuous()) {
      throw new BadInputException(
          "Gaussian units have no single mutants; score the rows that you want to compare.");
    }
    if (units.categories().isEmpty()) {
      addFlips(preprocessing);
    } else {
      addSubstitutions(units, preprocessing.alphabets());
    }
    if (changes.isEmpty()) {
      throw new BadInputException(
          "Each column has only one state, so there is no mutant to score.");
    }
  }

  private void addSubstitutions(Units units, List<List<String>> alphabets) {
    for (int column = 0; column < alphabets.size(); column++) {
      List<String> alphabet = alphabets.get(column);
      int first = units.firstUnit(column);
      int own = 0;
      while (reference[first + own] != 1) {
        own++;
      }
      for (int state = 0; state < alphabet.size(); state++) {
        if (state != own) {
          changes.add(new Change(column, first + state, alphabet.get(own), alphabet.get(state)));
        }
      }
    }
  }

  private void addFlips(Preprocessing preprocessing) {
    float[] flipped = new float[reference.length];
    for (int unit = 0; unit < flipped.length; unit++) {
      if (reference[unit] != 0 && reference[unit] != 1) {
        throw new BadInputException(
            "Column %d of the reference lies between 0 and 1, so it has no flip; scan a binary row."
                .formatted(unit + 1));
      }
      flipped[unit] = 1 - reference[unit];
    }
    List<String> from = preprocessing.spell(reference);
    List<String> to = preprocessing.spell(flipped);
    for (int unit = 0; unit < from.size(); unit++) {
      changes.add(new Change(unit, unit, from.get(unit), to.get(unit)));
    }
  }

  /** Columns that say what each mutant is, with names such as W8A, or age:young>old. */
  List<TextColumn> description() {
    boolean letters =
        changes.stream().allMatch(change -> (change.from + change.to).matches("\\D\\D"));
    return List.of(
        column(
            "mutant",
            change ->
                letters
                    ? change.from + sites.get(change.column) + change.to
                    : columnNames.get(change.column) + ":" + change.from + ">" + change.to),
        column("site", change -> sites.get(change.column).toString()),
        column("from", Change::from),
        column("to", Change::to));
  }

  /** The same in the reference's own numbers, where those are not the sites'. A gap has none. */
  List<TextColumn> inResidues() {
    if (residues.entrySet().stream()
        .allMatch(residue -> residue.getKey().equals(residue.getValue()))) {
      return List.of();
    }
    Function<Change, Optional<Integer>> number =
        change -> Optional.ofNullable(residues.get(sites.get(change.column)));
    return List.of(
        column("residue", change -> number.apply(change).map(String::valueOf).orElse("")),
        column(
            "mutation",
            change -> number.apply(change).map(own -> change.from + own + change.to).orElse("")));
  }

  private TextColumn column(String name, Function<Change, String> cell) {
    return new TextColumn(name, changes.stream().map(cell).toList());
  }

  double[] freeEnergies(Inference inference) {
    double[] byUnit = inference.freeEnergyOfMutants(reference);
    return changes.stream().mapToDouble(change -> byUnit[change.unit]).toArray();
  }
}
