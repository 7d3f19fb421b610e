package io.leancd.core.internal.rows;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.VisibleLayer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks rows against a layer's units. */
public final class CheckedData {
  private CheckedData() {}

  /**
   * Checks every cell and weight, and returns the rows without those of weight zero.
   *
   * @throws BadInputException naming the first row and column that the units cannot take
   */
  public static DataSet of(DataSet given, Units units) {
    requireShape(given.rows(), given.columns(), units);
    int[] kept =
        IntStream.range(0, given.rows()).filter(row -> checkedWeight(given, row) > 0).toArray();
    if (kept.length == 0) {
      throw new BadInputException("Every row has weight 0; give some a weight above 0.");
    }
    if (!Double.isFinite(Arrays.stream(kept).mapToDouble(given::weight).sum())) {
      throw new BadInputException("The weights' sum is too large; divide them all by one number.");
    }
    boolean binary = true;
    VisibleLayer layer = VisibleLayer.of(units);
    if (!given.isBinary() || !layer.isFreeBits()) {
      float[] values = new float[given.columns()];
      for (int row : kept) {
        given.copyValues(row, values);
        binary &= layer.check(values, row) && !Gaps.in(values);
      }
    }
    DataSet data = kept.length == given.rows() ? given : given.select(kept);
    // The same cells must give the same bits, however they were stored.
    return binary && !data.isBinary() ? packed(data) : data;
  }

  /** Checks the cells of every row, whatever its weight. */
  public static void requireFit(DataSet given, VisibleLayer layer) {
    requireFit(given, layer, new ThreadTeam(1));
  }

  /** The same on a team, which it leaves closed. */
  public static void requireFit(DataSet given, VisibleLayer layer, ThreadTeam team) {
    requireShape(given.rows(), given.columns(), layer.units());
    if (given.isBinary() && layer.isFreeBits()) {
      return;
    }
    int parts = team.threadsFor((double) given.rows() * given.columns());
    Split split = new Split(given.rows(), parts, parts);
    // The first row's fault is told, whichever thread is the fastest.
    @Nullable BadInputException[] faults = new BadInputException[parts];
    try (team) {
      team.run(
          parts,
          parts,
          (part, thread) -> {
            float[] values = new float[given.columns()];
            int end = split.first(part + 1, given.rows());
            try {
              for (int row = split.first(part, given.rows()); row < end; row++) {
                given.copyValues(row, values);
                layer.check(values, row);
              }
            } catch (BadInputException fault) {
              faults[part] = fault;
            }
          });
    }
    for (BadInputException fault : faults) {
      if (fault != null) {
        throw fault;
      }
    }
  }

  private static void requireShape(int rows, int columns, Units units) {
    if (columns != units.size()) {
      throw new BadInputException(
          "The data have %d columns, but the model has %d visible units."
              .formatted(columns, units.size()));
    }
    if (rows == 0) {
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

  /** What identifies checked rows and their weights. */
  public static String sha256(DataSet data) {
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
