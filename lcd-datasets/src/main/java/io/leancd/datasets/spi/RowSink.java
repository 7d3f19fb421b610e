package io.leancd.datasets.spi;

import java.util.List;

/** Takes a writer's rows, in order, in place of a file. */
@FunctionalInterface
public interface RowSink {
  /**
   * Takes one row.
   *
   * @param numbers the row's cells, with NaN for a gap or a word; a date is its seconds since 1970
   *     in UTC
   * @param texts the same as a file would spell them, with "?" for a gap, if they are categories or
   *     an ordinary table's; else empty
   * @param labels the row's labels, of which a sample has only its target
   */
  void accept(int row, double[] numbers, List<String> texts, List<String> labels);
}
