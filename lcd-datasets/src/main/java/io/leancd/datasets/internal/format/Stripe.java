package io.leancd.datasets.internal.format;

import java.util.List;
import java.util.Set;

/** One column's cells in some lines. */
record Stripe(List<String> cells) {
  static Stripe of(List<Line> lines, int column) {
    return new Stripe(lines.stream().map(line -> line.cell(column)).toList());
  }

  boolean allDiffer() {
    return Set.copyOf(cells).size() == cells.size();
  }

  boolean isConstant() {
    return Set.copyOf(cells).size() == 1;
  }

  /** By majority, so that one bad cell is reported as such. */
  boolean isText() {
    return cells.stream().filter(NumberSyntax::isWord).count()
        > cells.stream().filter(NumberSyntax::isNumber).count();
  }
}
