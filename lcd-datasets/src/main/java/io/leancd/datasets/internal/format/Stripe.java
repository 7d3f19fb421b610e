package io.leancd.datasets.internal.format;

import com.google.common.collect.HashMultiset;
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

  /** That of one more row having a cell that none of these has, after Good and Turing. */
  double chanceOfANewCell() {
    long once =
        HashMultiset.create(cells).entrySet().stream().filter(cell -> cell.getCount() == 1).count();
    return (once + 1.0) / (cells.size() + 1);
  }
}
