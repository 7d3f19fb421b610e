package io.leancd.datasets.internal.write;

import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.load.CategoricalCoding;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.table.TableColumn;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is to be written: rows of carried text, then of cells.
 *
 * @param decoding how cells become the data's own, if they are a model's units
 * @param remarks text that follows the cells
 */
public record Sheet(
    int rows,
    List<Carried> ids,
    List<Carried> labels,
    List<String> names,
    Optional<Recipe> decoding,
    boolean wide,
    Rows source,
    List<Carried> remarks) {
  public Sheet(
      int rows,
      List<Carried> ids,
      List<Carried> labels,
      List<String> names,
      Optional<Recipe> decoding,
      boolean wide,
      Rows source) {
    this(rows, ids, labels, names, decoding, wide, source, List.of());
  }

  /** Hands over each row, in order. */
  public interface Rows {
    void feed(Sink sink) throws IOException;
  }

  /**
   * Takes a row's numbers (for categories, places in the alphabets), and the spellings of cells
   * that are to stay as they were.
   */
  public interface Sink {
    void accept(int row, double[] cells, @Nullable String[] known) throws IOException;
  }

  Optional<CategoricalCoding> categories() {
    return decoding.map(Recipe::categorical);
  }

  /** For each column of categories, what its cells are as numbers: NaN for a word. */
  List<ToDoubleFunction<String>> numberReaders() {
    List<TableColumn> table = decoding.map(Recipe::table).orElse(List.of());
    return IntStream.range(0, categories().isPresent() ? names.size() : 0)
        .<ToDoubleFunction<String>>mapToObj(
            column ->
                table.isEmpty() || table.get(column).bins() == null
                    ? Sheet::plainNumber
                    : table.get(column).values())
        .toList();
  }

  static double plainNumber(String text) {
    BigDecimal plain = Cells.exactly(text);
    return plain == null ? Double.NaN : plain.doubleValue();
  }

  /** A cell that was not known, as text. */
  String spell(int column, double cell) {
    return decoding.isPresent() ? decoding.get().spell(column, cell) : Cells.format(cell);
  }
}
