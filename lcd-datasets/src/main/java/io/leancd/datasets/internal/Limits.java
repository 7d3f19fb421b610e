package io.leancd.datasets.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import java.nio.file.Path;

/** The sizes past which a file is refused before it is read. */
public final class Limits {
  /** A layer's most units, with room for ids and labels. */
  public static final int MOST_COLUMNS = Units.MOST + 1024;

  public static final int MOST_ROWS = 1 << 30;

  private Limits() {}

  public static void checkColumns(Path file, long columns) {
    if (columns < 1 || columns > MOST_COLUMNS) {
      throw new BadInputException(
          "%s has %d columns, but a model takes 1 to %d; if a sample is a column, add --samples columns."
              .formatted(file, columns, Units.MOST));
    }
  }

  /** Refuses rows that would not fit the heap even at one bit a cell. */
  public static void checkHeap(Path file, long rows, long columns) {
    if (rows > MOST_ROWS
        || (double) rows * (columns / Byte.SIZE + 2 * Long.BYTES)
            > Runtime.getRuntime().maxMemory()) {
      throw tooLarge("%s (%d x %d)".formatted(file, rows, columns));
    }
  }

  public static BadInputException tooLarge(String what) {
    return new BadInputException(
        "%s does not fit in the Java heap of %d MB; read less with --rows, or enlarge the heap, as with JAVA_OPTS=-Xmx8g."
            .formatted(what, Runtime.getRuntime().maxMemory() >> 20));
  }
}
