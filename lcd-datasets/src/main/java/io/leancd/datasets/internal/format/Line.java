package io.leancd.datasets.internal.format;

import java.util.List;

/** A record near the start of a text table, and the line on which it begins. It is never blank. */
record Line(long number, List<String> cells) {
  /** The cell, or nothing past the end of a short line. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** The number of cells up to the last that is not empty. */
  int extent() {
    int extent = cells.size();
    while (cells.get(extent - 1).isEmpty()) {
      extent--;
    }
    return extent;
  }

  boolean hasNamesOnly() {
    return cells.stream().noneMatch(NumberSyntax::isNumber)
        && cells.stream().filter(NumberSyntax::isWord).count() > 1;
  }

  /** R's write.table names every column but that of the row names. */
  boolean lacksNameOfIndex(List<Line> below, int fields) {
    return cells.size() == fields - 1 && hasNamesOnly() && Stripe.of(below, 0).allDiffer();
  }
}
