package io.leancd.cli.internal.use;

import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.TextColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the cells that make rows odd. */
final class OddCells {
  /** Another value would make the row twenty times as probable. */
  private static final double LEAST_NATS = 3;

  private static final int MOST_NAMED = 3;

  /** The rows whose surprises are held at once. */
  private static final int ROWS_AT_ONCE = 4096;

  private OddCells() {}

  /** For each row, its oddest columns in falling order, with semicolons between. */
  static TextColumn of(Inference inference, Data data) {
    List<String> names =
        Stream.concat(data.columnNames().stream(), data.preprocessing().target().stream()).toList();
    List<String> cells = new ArrayList<>();
    for (int first = 0; first < data.rows(); first += ROWS_AT_ONCE) {
      for (float[] row :
          inference.surprises(
              data.select(
                  IntStream.range(first, Math.min(data.rows(), first + ROWS_AT_ONCE)).toArray()))) {
        cells.add(
            IntStream.range(0, row.length)
                .filter(column -> row[column] >= LEAST_NATS)
                .boxed()
                .sorted(Comparator.comparingDouble(column -> -row[column]))
                .limit(MOST_NAMED)
                .map(names::get)
                .collect(Collectors.joining("; ")));
      }
    }
    return new TextColumn("odd_cells", cells);
  }
}
