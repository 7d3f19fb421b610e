package io.leancd.datasets.internal.load;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.datasets.internal.PackedRow;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Rows for a model of which some are not binary. Those are kept as the file had them, often a byte
 * a cell, and encoded as they are copied out.
 */
final class EncodedRows implements DataSet {
  private final PackedRow[] rows;
  private final BitSet encoded;
  private final Encoder encoder;
  private final int width;
  private final int units;
  private long missing;

  private EncodedRows(int count, Encoder encoder, int width, int units) {
    rows = new PackedRow[count];
    encoded = new BitSet(count);
    this.encoder = encoder;
    this.width = width;
    this.units = units;
  }

  /** For each of a table's rows, its place among the chosen ones. */
  static int[] addresses(int[] chosen, int rows) {
    int[] addresses = new int[rows];
    for (int address = 0; address < chosen.length; address++) {
      addresses[chosen[address]] = address;
    }
    return addresses;
  }

  /** Rows, and how many of their cells are missing. */
  record Encoded(DataSet rows, long missing) {}

  /** Encodes and checks the chosen rows. If all are binary, only their bits are kept. */
  static Encoded of(Table table, int[] chosen, Recipe recipe, Encoder encoder, CellCheck check) {
    EncodedRows data =
        new EncodedRows(chosen.length, encoder, table.width(), recipe.layout().size());
    int[] addresses = addresses(chosen, table.rows());
    float[] units = new float[data.units];
    Units layout = recipe.layout();
    boolean unchanged = recipe.steps().isEmpty();
    table.forEachPacked(
        chosen,
        (row, cells) -> {
          int address = addresses[row];
          if (unchanged && cells instanceof PackedRow.Binary) {
            data.rows[address] = cells;
            data.encoded.set(address);
            return;
          }
          cells.unpack(units, data.width);
          data.encoder.encode(units, address);
          long[] words = bits(units);
          if (words == null) {
            data.missing += check.check(table, recipe, layout, row, units);
          }
          data.rows[address] = words == null ? cells : new PackedRow.Binary(words);
          data.encoded.set(address, words != null);
        });
    DataSet rows =
        data.encoded.cardinality() < chosen.length
            ? data
            : DataSet.ofBits(
                Arrays.stream(data.rows)
                    .map(row -> ((PackedRow.Binary) row).words())
                    .toArray(long[][]::new),
                data.units);
    return new Encoded(
        table.isCategorical() ? rows.withCategories(recipe.categories()) : rows, data.missing);
  }

  /** The units as bits, or null unless all are 0 or 1. */
  private static long @Nullable [] bits(float[] units) {
    long[] words = new long[Bits.words(units.length)];
    int misfits = 0;
    for (int word = 0; word < words.length; word++) {
      long bits = 0;
      for (int unit = word * Long.SIZE;
          unit < Math.min(units.length, (word + 1) * Long.SIZE);
          unit++) {
        // Bit 29 is set in 1.0 and clear in 0.0.
        int pattern = Float.floatToRawIntBits(units[unit]);
        int bit = pattern >>> 29 & 1;
        misfits |= pattern ^ (-bit & Float.floatToRawIntBits(1));
        bits |= (long) bit << unit;
      }
      words[word] = bits;
    }
    return misfits == 0 ? words : null;
  }

  @Override
  public int rows() {
    return rows.length;
  }

  @Override
  public int columns() {
    return units;
  }

  @Override
  public boolean isBinary() {
    return false;
  }

  @Override
  public void copyValues(int row, float[] into) {
    if (encoded.get(row)) {
      rows[row].unpack(into, units);
    } else {
      rows[row].unpack(into, width);
      encoder.encode(into, row);
    }
  }
}
