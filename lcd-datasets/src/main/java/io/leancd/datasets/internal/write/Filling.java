package io.leancd.datasets.internal.write;

import com.google.common.collect.Maps;
import com.google.common.primitives.Doubles;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.load.CategoricalCoding;
import io.leancd.datasets.internal.load.ColumnMatch;
import io.leancd.datasets.internal.load.Columns;
import io.leancd.datasets.internal.load.Input;
import io.leancd.datasets.internal.load.Loaded;
import io.leancd.datasets.internal.table.TableColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file again and fills its missing cells, so that the known ones lose nothing on the way
 * through a model's units.
 */
public final class Filling {
  private Filling() {}

  public static void feed(Loaded loaded, IntFunction<double[]> filled, Sheet.Sink sink)
      throws IOException {
    int[] fileRows = loaded.fileRows();
    if (IntStream.range(1, fileRows.length).anyMatch(row -> fileRows[row] < fileRows[row - 1])) {
      throw new IllegalArgumentException(
          "Shuffled rows cannot be filled; load them with forModelWithMissing");
    }
    int[] modelled = loaded.columns().modelled();
    CategoricalCoding coding = loaded.recipe().categorical();
    List<TableColumn> table = loaded.recipe().table();
    try {
      loaded
          .input()
          .reread(
              loaded.columns().roles().length(),
              fileRows,
              (reader, read, fileRow) -> {
                int row = Arrays.binarySearch(fileRows, fileRow);
                double[] cells = filled.apply(row);
                @Nullable String[] known = new String[cells.length];
                for (int column = 0; column < cells.length; column++) {
                  String text = reader.text(modelled[column]);
                  double number = read[modelled[column]];
                  if (table != null) {
                    String own = Input.text(reader, read, modelled[column]);
                    known[column] =
                        Cells.isMissing(own)
                            ? null
                            : table.get(column).respell(own, loaded.spelling().get(column));
                    continue;
                  }
                  double cell = coding == null ? number : state(coding, column, text, number);
                  if (coding == null ? !Double.isNaN(cell) : cell >= 0) {
                    cells[column] = cell;
                    known[column] =
                        text != null && (coding != null || readsAlikeAnywhere(text, number))
                            ? text
                            : null;
                  } else if (coding != null) {
                    known[column] = unseen(coding, Input.text(reader, read, modelled[column]));
                  }
                }
                try {
                  sink.accept(row, cells, known);
                } catch (IOException e) {
                  // Keeps a failure to write from being reported as one to read.
                  throw new UncheckedIOException(e);
                }
              });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static int state(
      CategoricalCoding coding, int column, @Nullable String text, double number) {
    String plain = Cells.canonical(text, number);
    return coding.stateOrEqual(column, text == null ? plain : text, plain);
  }

  /** A category that the model never saw was a gap to it, but is not one to fill. */
  private static @Nullable String unseen(CategoricalCoding coding, String text) {
    return Cells.isMissing(text) || coding.tolerates(text) ? null : text;
  }

  /** Some modelled columns' cells, by those columns. */
  public static Map<Integer, List<String>> spelled(Loaded loaded, Set<Integer> columns) {
    return cellsAt(loaded, Maps.toMap(columns, column -> loaded.columns().modelled()[column]));
  }

  /** The file's own cells for those of the training file's columns that are not modelled. */
  public static Map<Integer, List<String>> unmodelled(Loaded loaded) {
    Columns trained = loaded.recipe().columns();
    Map<Integer, Integer> places = new TreeMap<>();

    for (int column = 0; column < trained.roles().length(); column++) {
      int place =
          trained.roles().charAt(column) == Columns.DATA
              ? -1
              : ColumnMatch.place(trained, column, loaded.columns());
      if (place >= 0) {
        places.put(column, place);
      }
    }
    return cellsAt(loaded, places);
  }

  /**
   * Reads the file once more for the cells at some places, and gives them for the loaded rows in
   * their order.
   */
  private static Map<Integer, List<String>> cellsAt(Loaded loaded, Map<Integer, Integer> places) {
    int[] fileRows = loaded.fileRows();
    Map<Integer, List<String>> cells =
        Maps.toMap(places.keySet(), key -> Arrays.asList(new String[fileRows.length]));
    if (!places.isEmpty()) {
      int[] addresses = loaded.addresses();
      loaded
          .input()
          .reread(
              loaded.columns().roles().length(),
              fileRows,
              (reader, read, row) ->
                  places.forEach(
                      (key, place) ->
                          Objects.requireNonNull(cells.get(key))
                              .set(addresses[row], Input.text(reader, read, place))));
    }
    return cells;
  }

  /** A decimal comma or a thousands mark is the file's dialect, not the cell's value. */
  private static boolean readsAlikeAnywhere(String text, double number) {
    return Double.isNaN(number)
        || Character.isLetter(text.charAt(0))
        || Double.valueOf(number).equals(Doubles.tryParse(text));
  }
}
