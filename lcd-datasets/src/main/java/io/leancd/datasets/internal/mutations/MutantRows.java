package io.leancd.datasets.internal.mutations;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Units;
import io.leancd.datasets.internal.Residues;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.load.CategoricalCoding;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.load.SiteNumbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The mutants of a reference that a model can score, as rows of its units. */
public final class MutantRows implements DataSet {
  private final float[] wildType;
  private final boolean complete;
  private final Units layout;
  private final CategoricalCoding coding;
  private final Residues residues;
  private final Map<Integer, Integer> columnOfSite = new HashMap<>();

  /** For each row, pairs of a column and its new state. */
  private final List<int[]> changes = new ArrayList<>();

  private final List<Integer> places = new ArrayList<>();
  private final List<String> outside = new ArrayList<>();
  private final List<String> foreign = new ArrayList<>();

  public MutantRows(DataSet reference, Recipe recipe, Residues residues) {
    this.residues = residues;
    coding = Objects.requireNonNull(recipe.categorical());
    layout = Units.categorical(recipe.categories());
    wildType = new float[reference.columns()];
    reference.copyValues(0, wildType);
    complete = IntStream.range(0, wildType.length).noneMatch(unit -> Float.isNaN(wildType[unit]));
    SiteNumbers.of(recipe).forEach(site -> columnOfSite.put(site, columnOfSite.size()));
  }

  /** Every change of a modelled residue to another letter. */
  public List<String> singles() {
    return IntStream.range(0, residues.letters().length())
        .filter(index -> columnOfSite.containsKey(residues.sites().get(index)))
        .boxed()
        .flatMap(
            index ->
                coding.alphabet(0).stream()
                    .filter(
                        to ->
                            to.matches("[A-Z]")
                                && !isSame(to.charAt(0), residues.letters().charAt(index)))
                    .map(
                        to ->
                            new Substitution(
                                    residues.letters().charAt(index),
                                    residues.number(index),
                                    to.charAt(0))
                                .toString()))
        .toList();
  }

  /** Adds the mutant that has this place in its table, if the model can score it. */
  public void add(int place, String name, List<Substitution> mutant) {
    IntStream.Builder own = IntStream.builder();
    for (Substitution change : mutant) {
      int index = residues.index(change.number());
      Integer column = index < 0 ? null : columnOfSite.get(residues.sites().get(index));
      if (column == null) {
        outside.add(name);
        return;
      }
      if (change.to() != change.from()) {
        int state = coding.state(column, String.valueOf(change.to()));
        if (state < 0) {
          foreign.add(name);
          return;
        }
        own.add(column).add(state);
      }
    }
    changes.add(own.build().toArray());
    places.add(place);
  }

  /**
   * Whether the reference has the change's first letter, or does not reach it, with its number so
   * much higher.
   */
  public boolean fits(Substitution change, int shift) {
    int index = residues.index(change.number() + shift);
    return index < 0 ? shift == 0 : isSame(change.from(), residues.letters().charAt(index));
  }

  private boolean isSame(char one, char other) {
    int state = coding.state(0, String.valueOf(one));
    return one == other || (state >= 0 && state == coding.state(0, String.valueOf(other)));
  }

  /** A row's place in the table. */
  public int place(int row) {
    return places.get(row);
  }

  public void warnOfUnscored(Monitor monitor) {
    if (!outside.isEmpty()) {
      monitor.warning(
          "mutants-outside",
          "No score for %s (%s) at residues that the model lacks: insertions, sites left out, or those beyond %d to %d."
              .formatted(
                  Words.count(outside.size(), "mutant"),
                  Words.some(outside, 3),
                  residues.first(),
                  residues.last()));
    }
    if (!foreign.isEmpty()) {
      monitor.warning(
          "mutants-foreign",
          "No score for %s (%s) to a stop, or to a letter outside the model's alphabet."
              .formatted(Words.count(foreign.size(), "mutant"), Words.some(foreign, 3)));
    }
  }

  @Override
  public int rows() {
    return changes.size();
  }

  @Override
  public int columns() {
    return wildType.length;
  }

  @Override
  public boolean isBinary() {
    return complete;
  }

  @Override
  public void copyValues(int row, float[] into) {
    System.arraycopy(wildType, 0, into, 0, wildType.length);
    int[] own = changes.get(row);
    for (int at = 0; at < own.length; at += 2) {
      CategoricalCoding.place(own[at + 1], layout, own[at], into);
    }
  }
}
