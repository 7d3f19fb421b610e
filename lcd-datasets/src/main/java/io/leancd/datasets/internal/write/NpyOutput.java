package io.leancd.datasets.internal.write;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.load.CategoricalCoding;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.table.TableColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** NumPy's format 1.0, without ids or labels. */
final class NpyOutput {
  private static final int PREFIX_BYTES = 10;
  private static final int ALIGNMENT = 64;

  private NpyOutput() {}

  static void write(Sheet sheet, OutputStream out) throws IOException {
    Optional<CategoricalCoding> categories = sheet.categories();
    boolean comma =
        sheet
            .decoding()
            .flatMap(recipe -> Settings.of(recipe.dialect()).find(DataKeys.DECIMAL))
            .filter("comma"::equals)
            .isPresent();
    List<TableColumn> table = sheet.decoding().map(Recipe::table).orElse(List.of());
    if (table.isEmpty()) {
      categories.ifPresent(
          coding -> coding.alphabets().forEach(states -> requireNumbers(states, comma)));
    }
    // A date's states are no numbers either.
    table.forEach(
        column -> requireNumbers(column.date() == null ? column.words() : column.states(), comma));
    List<ToDoubleFunction<String>> readers = sheet.numberReaders();
    int width = sheet.names().size();
    boolean wide = sheet.wide() || categories.isPresent();
    writeHeader(wide ? "<f8" : "<f4", List.of(sheet.rows(), width), out);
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
                        : readers
                            .get(column)
                            .applyAsDouble(
                                table.isEmpty() || known[column] == null
                                    ? sheet.spell(column, cells[column])
                                    : known[column]);
                if (wide) {
                  bytes.putDouble(cell);
                } else {
                  bytes.putFloat((float) cell);
                }
              }
              out.write(bytes.array());
            });
  }

  static void writeHeader(String type, List<Integer> shape, OutputStream out) throws IOException {
    String sizes =
        shape.stream().map(String::valueOf).collect(Collectors.joining(", "))
            + (shape.size() == 1 ? "," : "");
    String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + sizes + "), }";
    header += " ".repeat(Math.floorMod(-(PREFIX_BYTES + header.length() + 1), ALIGNMENT)) + "\n";
    out.write(
        ("\223NUMPY\1\0" + (char) header.length() + "\0" + header)
            .getBytes(StandardCharsets.ISO_8859_1));
  }

  /** Each state must be a number that a double holds, and another than its neighbours are. */
  private static void requireNumbers(List<String> states, boolean comma) {
    Set<Double> seen = new HashSet<>();
    for (String state : states) {
      BigDecimal number = comma || !state.contains(",") ? Cells.exactly(state) : null;
      if (number == null) {
        throw new BadInputException(
            "A .npy file holds numbers, but these categories are text; write a .csv or .fasta"
                + " file.");
      }
      if (!seen.add(number.doubleValue())
          || (number.scale() == 0 && Math.abs(number.doubleValue()) > 0x1p53)) {
        throw new BadInputException(
            "A .npy file holds numbers, which cannot tell the category %s from others; write a .csv file."
                .formatted(Words.quote(state)));
      }
    }
  }
}
