package io.leancd.datasets.spi;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One pass over a file, a sample at a time. */
public interface RowReader extends Closeable {
  Layout layout();

  /**
   * Overwrites {@code cells} with the next row. A cell that is missing or not a number is NaN.
   *
   * @return false at the end
   */
  boolean next(double[] cells) throws IOException;

  /** A cell of the current row as the file spells it, or null if the file holds it as a number. */
  default @Nullable String text(int column) {
    return null;
  }

  /** The line on which the current row begins, from 1; 0 in a file without lines. */
  default long line() {
    return 0;
  }
}
