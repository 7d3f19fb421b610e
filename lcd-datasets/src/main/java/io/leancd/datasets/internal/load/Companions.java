package io.leancd.datasets.internal.load;

import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.internal.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One value for each of a table's rows, from one of its columns, another of its variables, or
 * another file.
 */
final class Companions {
  private final Table table;
  private final Plugins plugins;
  private final Settings settings;

  Companions(Table table, Plugins plugins) {
    this.table = table;
    this.plugins = plugins;
    settings = table.input().settings();
  }

  Optional<List<String>> labels() {
    return settings.find(DataSettings.LABEL_FILE).map(name -> values(open(name), "labels"));
  }

  /** The weights that the settings give, if any. */
  double @Nullable [] weights() {
    int[] column = table.find(DataSettings.WEIGHT_COLUMN);
    if (column.length > 1 || (column.length == 1 && settings.has(DataSettings.WEIGHT_FILE))) {
      throw new BadInputException(
          "Weights come from one place; give one --weight-column or a --weight-file.");
    }
    if (column.length == 1) {
      return parse(table.texts(column[0]), table.input(), column[0]);
    }
    Input input = settings.find(DataSettings.WEIGHT_FILE).map(this::open).orElse(null);
    return input == null ? null : parse(values(input, "weights"), input, -1);
  }

  private static double[] parse(List<String> texts, Input input, int column) {
    double[] weights = new double[texts.size()];
    for (int row = 0; row < weights.length; row++) {
      String text = texts.get(row);
      weights[row] = Objects.requireNonNullElse(Doubles.tryParse(text), Double.NaN);
      if (!(weights[row] >= 0 && Double.isFinite(weights[row]))) {
        String problem = "is not a weight; give a number of 0 or more";
        throw column >= 0
            ? input.badCell(row, column, problem)
            : new BadInputException(
                "%s, value %d: %s %s."
                    .formatted(input.file(), row + 1, Words.quote(text), problem));
      }
    }
    if (Arrays.stream(weights).allMatch(weight -> weight == 0)) {
      throw new BadInputException(
          "All weights in %s are zero; give at least one row a weight above 0."
              .formatted(input.file()));
    }
    return weights;
  }

  private Input open(String name) {
    Input data = table.input();
    Settings same =
        settings.filter(
            key ->
                key.equals(DataSettings.DECIMAL.key()) || key.equals(DataSettings.ENCODING.key()));
    return data.variables().containsKey(name)
        ? data.with(same.with(DataSettings.VARIABLE, name))
        : Input.open(Locations.path(name), same, plugins);
  }

  /** The cells of a file of one column or one row, with or without a header. */
  private List<String> values(Input input, String what) {
    boolean readAll = RowChoice.rowsToRead(settings) > table.rows();
    long expected = readAll ? table.rows() : table.layout().rows();
    List<String> values =
        input.read(
            Monitor.SILENT,
            reader -> {
              List<String> found = new ArrayList<>();
              double[] cells = new double[reader.layout().columns()];
              int rows = 0;
              for (; reader.next(cells); rows++) {
                for (int column = 0; column < cells.length; column++) {
                  found.add(
                      what.equals("weights")
                          ? Table.spelling(reader.text(column), cells[column])
                          : Input.text(reader, cells, column));
                }
              }
              if (rows > 1 && cells.length > 1) {
                throw new BadInputException(
                    "%s has %d columns; give one column of %s (with --decimal comma if that is their mark)."
                        .formatted(input.file(), cells.length, what));
              }
              // The count settles whether a first word is a header.
              if (rows == expected - 1
                  && reader.layout().names().size() == 1
                  && !what.equals("weights")) {
                found.add(0, reader.layout().names().get(0));
              }
              return found;
            });
    if (expected >= 0 ? values.size() != expected : values.size() < table.rows()) {
      throw new BadInputException(
          "%s has %d %s, but %s has %d rows; give one for each."
              .formatted(
                  input.file(),
                  values.size(),
                  what,
                  table.input().file(),
                  Math.max(expected, table.rows())));
    }
    return values;
  }
}
