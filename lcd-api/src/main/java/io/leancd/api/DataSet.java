package io.leancd.api;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Rows as a model's visible units see them, after any preprocessing. Implementations are safe to
 * read from several threads. A missing cell is NaN.
 */
public interface DataSet {
  int rows();

  /** The number of visible units: for categorical data, the states of all columns together. */
  int columns();

  /** Whether every cell is exactly 0 or 1, so that {@link #copyBits} may be called. */
  boolean isBinary();

  /** Overwrites the first {@link #columns} elements of {@code into} with a row. */
  void copyValues(int row, float[] into);

  /**
   * Overwrites the first words of {@code into} with a binary row, laid out as {@link Bits} says.
   */
  default void copyBits(int row, long[] into) {
    float[] values = new float[columns()];
    copyValues(row, values);
    Bits.pack(values, values.length, into);
  }

  /** How many copies of itself a row counts as. It need not be a whole number. */
  default double weight(int row) {
    return 1;
  }

  /** For one-hot categorical rows, the number of states of each original column; else empty. */
  default List<Integer> categories() {
    return List.of();
  }

  /** The classes of the target, whose one-hot units end each row; 0 without one. */
  default int classes() {
    return 0;
  }

  /**
   * A view with a target after each row's cells, which a model then learns to predict.
   *
   * @param labels each row's class from 0, or −1 if it is not known
   */
  default DataSet withLabels(int[] labels, int classes) {
    return new LabelledRows(this, labels.clone(), classes);
  }

  /** Text that a model trained on these rows will carry, such as how they were prepared. */
  default Map<String, String> metadata() {
    return Map.of();
  }

  /** A view of the given rows, in the given order. */
  default DataSet select(int[] rows) {
    int[] chosen = rows.clone();
    return new DataView(
        this, chosen, Arrays.stream(chosen).mapToDouble(this::weight).toArray(), categories());
  }

  /** A view with one weight for each row. */
  default DataSet withWeights(double[] weights) {
    if (weights.length != rows()) {
      throw new BadInputException(
          "There are %d weights for %d rows; give one for each.".formatted(weights.length, rows()));
    }
    return new DataView(this, IntStream.range(0, rows()).toArray(), weights.clone(), categories());
  }

  /** A view that declares these rows one-hot, with the given number of states in each column. */
  default DataSet withCategories(List<Integer> categories) {
    int units = Units.categorical(categories).size();
    if (units != columns()) {
      throw new BadInputException(
          "The categories have %d states in all, but a row has %d cells."
              .formatted(units, columns()));
    }
    return new DataView(
        this,
        IntStream.range(0, rows()).toArray(),
        IntStream.range(0, rows()).mapToDouble(this::weight).toArray(),
        List.copyOf(categories));
  }

  /** A copy of at least one row of equal length, bit-packed if every cell is 0 or 1. */
  static DataSet of(float[]... rows) {
    return ValueRows.copyOf(rows);
  }

  /** Binary rows laid out as {@link Bits} says. The arrays are kept, so do not change them. */
  static DataSet ofBits(long[][] rows, int columns) {
    return new BitRows(rows, columns);
  }
}
