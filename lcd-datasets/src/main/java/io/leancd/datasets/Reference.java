package io.leancd.datasets;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.datasets.internal.Residues;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.load.Numbering;
import io.leancd.datasets.internal.load.Recipe;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The row that others are scored against, such as a wild type. As a data set, it has that one row.
 * Immutable.
 */
public final class Reference implements DataSet {
  private final Data data;
  private final int row;

  private Reference(Data data, int row) {
    this.data = data;
    this.row = row;
  }

  /** A row of the data, from 0. */
  public static Reference at(Data data, int row) {
    return new Reference(data, Objects.checkIndex(row, data.rows()));
  }

  /**
   * The row with this id. Failing that, the id's first word will do, and then that without a range
   * such as /24-286.
   *
   * @throws BadInputException if several rows answer to the name
   */
  public static Optional<Reference> named(Data data, String name) {
    Stream<Predicate<String>> tests =
        Stream.of(
            name::equals,
            id -> id.startsWith(name + " ") || id.startsWith(name + "\t"),
            id -> Residues.withoutRange(id).equals(name));
    Optional<int[]> found =
        tests.map(test -> matching(data, test)).filter(rows -> rows.length > 0).findFirst();
    if (found.isPresent() && found.get().length > 1) {
      throw new BadInputException(
          "%s has %d rows named %s; give the whole name, or put the reference in a file of its own and name that."
              .formatted(data.file(), found.get().length, Words.quote(name)));
    }
    return found.map(rows -> at(data, rows[0]));
  }

  /**
   * The row of this name or else, if it names a file, that file's only row as {@code loader} gives
   * it.
   */
  public static Reference find(Data data, String name, Function<String, Data> loader) {
    return named(data, name)
        .orElseGet(
            () -> {
              if (!new File(name).isFile()) {
                throw notFound(data, name);
              }
              return onlyRow(load(name, loader, data), "keep only the reference in it");
            });
  }

  private static Data load(String file, Function<String, Data> loader, Data others) {
    try {
      return loader.apply(file);
    } catch (BadInputException e) {
      throw !others.preprocessing().hasSequences()
          ? e
          : new BadInputException(
              e.getMessage()
                  + " A reference must be aligned, with its residues outside the sites in lower"
                  + " case.",
              e);
    }
  }

  /** The data's only row. */
  public static Reference of(Data data) {
    return onlyRow(data, "choose one with `Reference.find()`");
  }

  private static int[] matching(Data data, Predicate<String> test) {
    List<TextColumn> ids = data.ids();
    return IntStream.range(0, data.rows())
        .filter(row -> ids.stream().anyMatch(column -> test.test(column.values().get(row))))
        .toArray();
  }

  private static Reference onlyRow(Data data, String remedy) {
    if (data.rows() != 1) {
      throw new BadInputException(
          "The reference must be one row, but %s has %d rows; %s."
              .formatted(data.file(), data.rows(), remedy));
    }
    return at(data, 0);
  }

  private static BadInputException notFound(Data data, String name) {
    String remedy =
        data.ids().isEmpty()
            ? "the rows have no ids, so give a file that holds the reference"
            : data.ids().get(0).values().stream()
                .limit(3)
                .map(Words::quote)
                .collect(Collectors.joining(", ", "the names begin ", ""));
    return new BadInputException(
        "The reference '%s' is neither a file nor a row of %s; %s."
            .formatted(name, data.file(), remedy));
  }

  /**
   * For each site of the alignment at which this sequence has a residue, that residue's number.
   * Numbers count from the start of a range in its name, or else from 1, with insertions and
   * without gaps. This reads the file again.
   */
  public Map<Integer, Integer> residueNumbers() {
    Residues residues = residues();
    return IntStream.range(0, residues.letters().length())
        .filter(index -> residues.sites().get(index) > 0)
        .boxed()
        .collect(Collectors.toUnmodifiableMap(residues.sites()::get, residues::number));
  }

  Residues residues() {
    return Numbering.of(data.loaded(), row);
  }

  String name() {
    return data.ids().isEmpty() ? "" : data.ids().get(0).values().get(row);
  }

  Recipe recipe() {
    return data.loaded().recipe();
  }

  @Override
  public int rows() {
    return 1;
  }

  @Override
  public int columns() {
    return data.columns();
  }

  @Override
  public boolean isBinary() {
    return data.isBinary();
  }

  @Override
  public void copyValues(int only, float[] into) {
    data.copyValues(row, into);
  }

  @Override
  public List<Integer> categories() {
    return data.categories();
  }

  @Override
  public int classes() {
    return data.classes();
  }
}
