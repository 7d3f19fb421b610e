package io.leancd.datasets.internal.write;

import io.leancd.datasets.spi.RowSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Hands a sheet to a program. */
public record SinkOutput(RowSink sink) implements Output {
  @Override
  public void write(Sheet sheet, Map<Integer, List<String>> unmodelled) {
    try {
      feed(sheet);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void feed(Sheet sheet) throws IOException {
    List<ToDoubleFunction<String>> readers = sheet.numberReaders();
    sheet
        .source()
        .feed(
            (row, cells, known) -> {
              List<String> texts = new ArrayList<>();
              double[] numbers = cells.clone();
              for (int column = 0; column < readers.size(); column++) {
                texts.add(
                    known[column] != null && !Double.isNaN(cells[column])
                        ? known[column]
                        : sheet.spell(column, cells[column]));
                numbers[column] = readers.get(column).applyAsDouble(texts.get(column));
              }
              sink.accept(
                  row,
                  numbers,
                  texts,
                  sheet.labels().stream().map(label -> label.values().get(row)).toList());
            });
  }
}
