package io.leancd.datasets.internal.write;

import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.load.CategoricalCoding;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** NumPy's format 1.0, without ids or labels. */
public final class NpyOutput {
  private static final int PREFIX_BYTES = 10;
  private static final int ALIGNMENT = 64;

  private NpyOutput() {}

  public static void write(Sheet sheet, OutputStream out) throws IOException {
    Optional<CategoricalCoding> categories = sheet.categories();
    if (categories.stream()
        .flatMap(coding -> coding.alphabets().stream())
        .flatMap(List::stream)
        .anyMatch(state -> Doubles.tryParse(state) == null)) {
      throw new BadInputException(
          "A .npy file holds numbers, but these categories are text; write a .csv or .fasta file.");
    }
    int width = sheet.names().size();
    boolean wide = sheet.wide() || categories.isPresent();
    String header =
        "{'descr': '<f"
            + (wide ? 8 : 4)
            + "', 'fortran_order': False, 'shape': ("
            + sheet.rows()
            + ", "
            + width
            + "), }";
    header += " ".repeat(Math.floorMod(-(PREFIX_BYTES + header.length() + 1), ALIGNMENT)) + "\n";
    out.write(
        ("\223NUMPY\1\0" + (char) header.length() + "\0" + header)
            .getBytes(StandardCharsets.ISO_8859_1));
    ByteBuffer bytes =
        ByteBuffer.allocate(width * (wide ? Double.BYTES : Float.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    sheet
        .source()
        .feed(
            (row, cells, known) -> {
              bytes.clear();
              for (int column = 0; column < width; column++) {
                double cell =
                    categories.isEmpty() || Double.isNaN(cells[column])
                        ? cells[column]
                        : Double.parseDouble(sheet.spell(column, cells[column]));
                if (wide) {
                  bytes.putDouble(cell);
                } else {
                  bytes.putFloat((float) cell);
                }
              }
              out.write(bytes.array());
            });
  }
}
