package io.leancd.datasets.internal.load;

import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** Describes a file in one pass, in double precision, keeping none of it. */
public final class Survey {
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private double sum;
  private long numbers;
  private long nonZeros;
  private long missing;
  private int rows;

  private Survey() {}

  public static Map<String, Object> of(Input input, Monitor monitor) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("file", input.file().toString());
    facts.put("format", input.format());
    if (!input.variables().isEmpty()) {
      Map<String, String> shapes = new LinkedHashMap<>();
      input.variables().forEach((name, shape) -> shapes.put(name, Words.shape(shape)));
      facts.put("variables", shapes);
      if (input.variable().isEmpty()) {
        monitor.note(
            "%s has several variables; choose one with `data.variable`.".formatted(input.file()));
        return facts;
      }
      facts.put("variable", input.variable().get());
    }
    return input.read(monitor, reader -> new Survey().describe(input, reader, facts, monitor));
  }

  private Map<String, Object> describe(
      Input input, RowReader reader, Map<String, Object> facts, Monitor monitor)
      throws IOException {
    Layout layout = reader.layout();
    Columns columns = ColumnChoice.of(input, layout);
    int limit = input.settings().find(DataKeys.ROWS).orElse(Integer.MAX_VALUE);
    double[] cells = new double[layout.columns()];
    for (; rows < limit && reader.next(cells); rows++) {
      if (monitor.shouldStop()) {
        throw new CancellationException();
      }
      for (int column : columns.modelled()) {
        boolean numeric = layout.content(column) == Content.NUMBERS;
        if (numeric && Double.isFinite(cells[column])) {
          add(cells[column]);
        } else if (Cells.isMissing(Input.text(reader, cells, column))) {
          missing++;
        } else if (numeric) {
          input.requireMissing(reader, cells, rows, column);
        }
      }
    }
    facts.put("rows", rows);
    facts.put("columns", columns.modelled().length);
    facts.put("used", columns.summary());
    List<String> texts =
        Arrays.stream(columns.modelled())
            .filter(column -> layout.content(column) == Content.TEXT)
            .mapToObj(column -> Columns.describe(layout.names(), column))
            .toList();
    if (!texts.isEmpty()) {
      facts.put("text_columns", Words.some(texts));
    }
    Images.stated(input, layout, columns.modelled().length)
        .ifPresent(image -> facts.put("image", image.toString()));
    if (numbers > 0) {
      facts.put("min", plain(min));
      facts.put("max", plain(max));
      facts.put("sum", plain(sum));
      facts.put("density", (double) nonZeros / (double) numbers);
    }
    facts.put("missing", missing);
    return facts;
  }

  private void add(double cell) {
    min = Math.min(min, cell);
    max = Math.max(max, cell);
    sum += cell;
    numbers++;
    nonZeros += cell == 0 ? 0 : 1;
  }

  /** A whole number as one, so that it is printed in full. */
  private static Number plain(double value) {
    if (value == (double) (long) value) {
      return (long) value;
    }
    return value;
  }
}
