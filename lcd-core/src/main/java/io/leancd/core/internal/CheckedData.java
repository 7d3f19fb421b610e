package io.leancd.core.internal;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Rows that suit a layer's units, without those of weight zero, and a hash that identifies them.
 */
public record CheckedData(DataSet data, String sha256) {
  /**
   * Checks every cell and weight.
   *
   * @throws BadInputException naming the first row and column that the units cannot take
   */
  public static CheckedData of(DataSet given, Units units) {
    requireShape(given, units);
    int[] kept =
        IntStream.range(0, given.rows()).filter(row -> checkedWeight(given, row) > 0).toArray();
    if (kept.length == 0) {
      throw new BadInputException("Every row has weight 0; give some a weight above 0.");
    }
    if (!Double.isFinite(Arrays.stream(kept).mapToDouble(given::weight).sum())) {
      throw new BadInputException("The weights' sum is too large; divide them all by one number.");
    }
    boolean binary = true;
    if (!given.isBinary() || units.type() == Units.Type.CATEGORICAL) {
      float[] values = new float[given.columns()];
      for (int row : kept) {
        given.copyValues(row, values);
        binary &= check(values, row, units, false);
      }
    }
    DataSet data = kept.length == given.rows() ? given : given.select(kept);
    // The same cells must give the same bits, however they were stored.
    DataSet stored = binary && !data.isBinary() ? packed(data) : data;
    return new CheckedData(stored, hash(stored));
  }

  /**
   * Checks the cells of every row, whatever its weight.
   *
   * @param gaps whether a cell may be missing
   */
  public static void requireFit(DataSet given, Units units, boolean gaps) {
    requireShape(given, units);
    if (!given.isBinary() || units.type() == Units.Type.CATEGORICAL) {
      float[] values = new float[given.columns()];
      for (int row = 0; row < given.rows(); row++) {
        given.copyValues(row, values);
        check(values, row, units, gaps);
      }
    }
  }

  private static void requireShape(DataSet given, Units units) {
    if (given.columns() != units.size()) {
      throw new BadInputException(
          "The data have %d columns, but the model has %d visible units."
              .formatted(given.columns(), units.size()));
    }
    if (given.rows() == 0) {
      throw new BadInputException("The data have no rows.");
    }
  }

  private static double checkedWeight(DataSet data, int row) {
    double weight = data.weight(row);
    if (!(weight >= 0 && Double.isFinite(weight))) {
      throw new BadInputException(
          "Row %d has weight %s; weights must be finite and not negative."
              .formatted(row + 1, weight));
    }
    return weight;
  }

  /** Returns whether every cell is 0 or 1. */
  private static boolean check(float[] values, int row, Units units, boolean gaps) {
    boolean binary = true;
    for (int column = 0; column < values.length; column++) {
      float value = values[column];
      if (Float.isNaN(value)) {
        if (gaps) {
          continue;
        }
        throw badCell(row, column, "missing", "drop or fill such rows");
      }
      if (Float.isInfinite(value)) {
        throw badCell(row, column, "infinite", "drop or mend such rows");
      }
      if (units.type() != Units.Type.GAUSSIAN && (value < 0 || value > 1)) {
        throw badCell(
            row,
            column,
            value + ", outside 0..1",
            "scale the data (--scale), binarise them (--binarize threshold), or use --visible"
                + " gaussian");
      }
      binary &= value == 0 || value == 1;
    }
    int first = 0;
    for (int column = 0; column < units.categories().size(); column++) {
      int end = first + units.categories().get(column);
      int width = end - first;
      int missing = 0;
      float sum = 0;
      for (; first < end; first++) {
        sum += values[first];
        missing += Float.isNaN(values[first]) ? 1 : 0;
      }
      if (missing < width && (sum != 1 || !binary)) {
        throw badCell(
            row, column, "not one-hot", "set exactly one unit of each categorical column to 1");
      }
    }
    return binary;
  }

  private static BadInputException badCell(int row, int column, String what, String remedy) {
    return new BadInputException(
        "Row %d, column %d is %s; %s.".formatted(row + 1, column + 1, what, remedy));
  }

  private static DataSet packed(DataSet data) {
    long[][] bits = new long[data.rows()][Bits.words(data.columns())];
    float[] values = new float[data.columns()];
    for (int row = 0; row < bits.length; row++) {
      data.copyValues(row, values);
      Bits.pack(values, values.length, bits[row]);
    }
    return DataSet.ofBits(bits, data.columns())
        .withWeights(IntStream.range(0, bits.length).mapToDouble(data::weight).toArray());
  }

  private static String hash(DataSet data) {
    Hasher hasher =
        Hashing.sha256()
            .newHasher()
            .putInt(data.rows())
            .putInt(data.columns())
            .putBoolean(data.isBinary());
    long[] bits = new long[Bits.words(data.columns())];
    float[] values = new float[data.columns()];
    ByteBuffer bytes =
        ByteBuffer.allocate(
                data.isBinary() ? bits.length * Long.BYTES : values.length * Float.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    for (int row = 0; row < data.rows(); row++) {
      if (data.isBinary()) {
        data.copyBits(row, bits);
        bytes.asLongBuffer().put(bits);
      } else {
        data.copyValues(row, values);
        bytes.asFloatBuffer().put(values);
      }
      hasher.putBytes(bytes.array()).putDouble(data.weight(row));
    }
    return hasher.hash().toString();
  }
}
