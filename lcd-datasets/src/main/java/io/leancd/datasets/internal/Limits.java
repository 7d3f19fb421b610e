package io.leancd.datasets.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import java.nio.file.Path;

/** The sizes past which a file is refused before it is read. */
public final class Limits {
  /** A layer's most units, with room for ids and labels. */
  public static final int MOST_COLUMNS = Units.MOST + 1024;

  private static final int MOST_ROWS = 1 << 30;

  private Limits() {}

  public static void checkColumns(Path file, long columns) {
    checkColumns(file, columns, "save fewer");
  }

  /** For an array or a table, which may be the wrong way round. */
  public static void checkColumnsOrTurn(Path file, long columns) {
    checkColumns(
        file,
        columns,
        "save fewer or, if samples lie the other way, add `data.samples=columns` (or rows)");
  }

  private static void checkColumns(Path file, long columns, String tooMany) {
    if (columns < 1 || columns > MOST_COLUMNS) {
      throw new BadInputException(
          "%s has %d columns, but a model takes 1 to %d; %s."
              .formatted(
                  file, columns, Units.MOST, columns < 1 ? "give a file with cells" : tooMany));
    }
  }

  /** Refuses rows that would not fit the heap even at one bit a cell. */
  public static void checkHeap(Path file, long rows, long columns, boolean rowsHelp) {
    if (rows > MOST_ROWS
        || (double) rows * (columns / Byte.SIZE + 2 * Long.BYTES)
            > Runtime.getRuntime().maxMemory()) {
      throw tooLarge("%s (%d x %d)".formatted(file, rows, columns), rowsHelp);
    }
  }

  /** {@code rowsHelp} says whether reading could end after the first rows. */
  public static BadInputException tooLarge(String what, boolean rowsHelp) {
    return new BadInputException(
        "%s does not fit in the Java heap of %d MB; enlarge the heap, as with JAVA_OPTS=-Xmx%dm, or %s."
            .formatted(
                what,
                Runtime.getRuntime().maxMemory() >> 20,
                Math.max(8192, Runtime.getRuntime().maxMemory() >> 19),
                rowsHelp ? "read less with `data.rows`" : "save a smaller file"));
  }

  /**
   * Room for an array that is read whole, if the heap also holds the copies that are made of it.
   */
  public static double[] wholeArray(String what, long cells) {
    if (cells > Math.min(MOST_ROWS, Runtime.getRuntime().maxMemory() / (3 * Double.BYTES))) {
      throw tooLarge(what, false);
    }
    return new double[(int) cells];
  }
}
