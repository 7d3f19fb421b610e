package io.leancd.datasets.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Raw cells that a program holds in memory, to be loaded as a file of them would be. It is safe to
 * read from several threads. Rows and columns count from 0.
 */
public interface MemoryTable {
  int rows();

  int columns();

  /** A name for each column, or none. */
  default List<String> names() {
    return List.of();
  }

  /** Overwrites {@code cells} with a row's numbers. A cell that is missing or is text is NaN. */
  void copyRow(int row, double[] cells);

  /** Whether {@link #text} need be asked about a column. */
  default boolean hasText(int column) {
    return false;
  }

  /** A cell that is text, which is read as a file's is; null for any other. */
  default @Nullable String text(int row, int column) {
    return null;
  }
}
