package io.leancd.cli.internal.bench.paper;

import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.page.Page;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table, for the result and the page alike. A row may lack some columns. */
final class Rows {
  private final List<Map<String, Object>> rows = new ArrayList<>();

  /** Begins a row. */
  Rows add(String run) {
    rows.add(new LinkedHashMap<>(Map.of("run", run)));
    return this;
  }

  /** Adds a cell to the last row, to two decimals. NaN leaves it empty. */
  Rows put(String column, double value) {
    if (!Double.isNaN(value)) {
      rows.get(rows.size() - 1).put(column.replace('-', '_'), Math.rint(100 * value) / 100);
    }
    return this;
  }

  void report(String name, String heading, Result result, Page page) {
    if (!rows.isEmpty()) {
      result.put(name, rows);
      page.heading(heading).table(Result.cells(rows));
    }
  }
}
