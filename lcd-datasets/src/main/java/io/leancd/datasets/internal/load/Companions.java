package io.leancd.datasets.internal.load;

import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One value for each of a table's rows, from one of its columns, another of its variables, or
 * another file.
 */
final class Companions {
  private interface Parser<T> {
    T parse(double[] cells, int row, int column);
  }

  private static final String NOT_A_WEIGHT = "is not a weight; give a number of 0 or more";

  private final Table table;
  private final Plugins plugins;
  private final Settings settings;

  Companions(Table table, Plugins plugins) {
    this.table = table;
    this.plugins = plugins;
    settings = table.input().settings();
  }

  Optional<List<String>> labels() {
    return settings.find(DataKeys.LABEL_FILE).map(this::open).map(this::labels);
  }

  private List<String> labels(Input input) {
    return input.read(
        Monitor.SILENT,
        reader -> {
          List<String> labels =
              values(
                  input,
                  reader,
                  "labels",
                  (cells, row, column) -> Input.text(reader, cells, column));
          // The count settles whether a first word is a header.
          if (labels.size() == rowsInFile() - 1 && reader.layout().names().size() == 1) {
            labels.add(0, reader.layout().names().get(0));
          }
          return counted(labels, input, "labels");
        });
  }

  /** The weights that the settings give, if any. */
  double @Nullable [] weights() {
    int[] column = table.find(DataKeys.WEIGHT_COLUMN);
    if (column.length > 1 || (column.length == 1 && settings.has(DataKeys.WEIGHT_FILE))) {
      throw new BadInputException(
          "Weights come from one place; give one `data.weight-column` or a `data.weight-file`.");
    }
    if (column.length == 1) {
      return notAllZero(weightsIn(column[0]), table.input());
    }
    Input input = settings.find(DataKeys.WEIGHT_FILE).map(this::open).orElse(null);
    return input == null ? null : notAllZero(weightsIn(input), input);
  }

  private double[] weightsIn(int column) {
    double[] weights = new double[table.rows()];
    for (int row = 0; row < weights.length; row++) {
      weights[row] =
          Objects.requireNonNullElse(Doubles.tryParse(table.texts(column).get(row)), Double.NaN);
      if (!isWeight(weights[row])) {
        throw table.input().badCell(row, column, NOT_A_WEIGHT);
      }
    }
    return weights;
  }

  private double[] weightsIn(Input input) {
    List<Double> weights =
        input.read(
            Monitor.SILENT,
            reader ->
                values(
                    input,
                    reader,
                    "weights",
                    (cells, row, column) -> {
                      if (!isWeight(cells[column])) {
                        throw input.badCell(reader, cells, row, column, NOT_A_WEIGHT);
                      }
                      return cells[column];
                    }));
    return Doubles.toArray(counted(weights, input, "weights"));
  }

  private static boolean isWeight(double number) {
    return number >= 0 && Double.isFinite(number);
  }

  private static double[] notAllZero(double[] weights, Input input) {
    if (Doubles.max(weights) == 0) {
      throw new BadInputException(
          "All weights in %s are zero; give at least one row a weight above 0."
              .formatted(input.file()));
    }
    return weights;
  }

  private Input open(String name) {

    Settings same =
        settings.filter(
            key -> key.equals(DataKeys.DECIMAL.key()) || key.equals(DataKeys.ENCODING.key()));
    return table.input().companion(name, same, plugins);
  }

  /** The cells of a file of one column or one row, without any header or unnamed index. */
  private static <T> List<T> values(Input input, RowReader reader, String what, Parser<T> parser)
      throws IOException {
    List<String> names = reader.layout().names();
    int first = names.size() == 2 && Cells.namesAnIndex(names.get(0), 0) ? 1 : 0;
    List<T> values = new ArrayList<>();
    double[] cells = new double[reader.layout().columns()];
    for (int row = 0; reader.next(cells); row++) {
      if ((row > 0 || !names.isEmpty()) && cells.length - first > 1) {
        throw new BadInputException(
            "%s has %d columns; give one column of %s (with `data.decimal=comma` if that is their mark)."
                .formatted(input.file(), cells.length, what));
      }
      for (int column = first; column < cells.length; column++) {
        values.add(parser.parse(cells, row, column));
      }
    }
    return values;
  }

  /** All were read, unless the file says how many it has. */
  private long rowsInFile() {
    return Math.max(table.rows(), table.layout().rows());
  }

  private <T> List<T> counted(List<T> values, Input input, String what) {
    if (values.size() != rowsInFile()) {
      throw new BadInputException(
          "%s has %d %s, but %s has %d rows; give one for each%s."
              .formatted(
                  input.file(),
                  values.size(),
                  what,
                  table.input().file(),
                  rowsInFile(),
                  values.size() > rowsInFile() ? ", below at most one word of header" : ""));
    }
    return values;
  }
}
