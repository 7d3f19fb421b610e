package io.leancd.datasets.internal.load;

import io.leancd.api.Units;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Hints;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * From categories to one-hot units. Model files hold this.
 *
 * @param alphabets the states in the order of their units: one list for all columns, or one for
 *     each
 * @param kind protein, rna or dna; letters for other sequences; or table
 */
public record CategoricalCoding(List<List<String>> alphabets, String kind) {
  static final String GAP = "-";
  static final String TABLE = "table";
  static final String LETTERS = "letters";

  /** Marks the first unit of a cell that is not in its column's alphabet. */
  static final float UNKNOWN = -1;

  static final int MISSING = -2;

  public List<String> alphabet(int column) {
    return alphabets.get(alphabets.size() == 1 ? 0 : column);
  }

  List<Integer> categories(int width) {
    return IntStream.range(0, width).mapToObj(column -> alphabet(column).size()).toList();
  }

  boolean fits(int width) {
    return alphabets.size() == 1 || alphabets.size() == width;
  }

  /** The state that a cell names, or -1. T and U are one letter in RNA and DNA. */
  public int state(int column, String cell) {
    String spelling =
        switch (kind) {
          case "rna" -> cell.replace('T', 'U');
          case "dna" -> cell.replace('U', 'T');
          default -> Cells.composed(cell);
        };
    return alphabet(column).indexOf(spelling);
  }

  /**
   * As {@link #state}, but a number that names no state takes the only one of its value: a
   * spreadsheet may have saved 4 as 4.0. Release 0.1 kept such states in the {@code plain}
   * spelling.
   */
  public int stateOrEqual(int column, String cell, String plain) {
    int own = state(column, cell);
    BigDecimal number = own < 0 ? Cells.exactly(cell.contains(",") ? plain : cell) : null;
    if (number == null) {
      return own >= 0 ? own : state(column, plain);
    }
    List<String> alphabet = alphabet(column);
    int[] equal =
        IntStream.range(0, alphabet.size())
            .filter(
                state -> {
                  BigDecimal other = Cells.exactly(alphabet.get(state));
                  return other != null && other.compareTo(number) == 0;
                })
            .toArray();
    return equal.length == 0 ? state(column, plain) : equal.length == 1 ? equal[0] : -1;
  }

  /** Whether a letter outside the alphabet counts as a gap, or as missing where that is allowed. */
  public boolean tolerates(String cell) {
    return cell.length() == 1 && !kind.equals(TABLE) && alphabet(0).contains(GAP);
  }

  /**
   * For a model, a category that it never saw is missing. {@code toBeFilled} says the same of
   * foreign letters.
   */
  Encoder encoder(Table table, boolean toBeFilled) {
    int width = table.width();
    boolean later = table.input().settings().get(Hints.FOR_MODEL);
    int[][] states = new int[width][];
    for (int column = 0; column < width; column++) {
      int at = column;

      states[column] =
          table.spellings(column).stream()
              .mapToInt(cell -> stateOf(at, cell, table.plain(cell), toBeFilled))
              .map(state -> state < 0 && later ? MISSING : state)
              .toArray();
    }
    return encoder(states);
  }

  /** From the state of each column's spellings. */
  Encoder encoder(int[][] states) {
    int width = states.length;
    Units layout = Units.categorical(categories(width));

    // Backwards, since a column's units lie at or after its cell.
    return (cells, address) -> {
      for (int column = width - 1; column >= 0; column--) {
        int state = Float.isNaN(cells[column]) ? MISSING : states[column][(int) cells[column]];
        place(state, layout, column, cells);
      }
    };
  }

  /** Overwrites a column's units. A state below 0 is missing or unknown. */
  public static void place(int state, Units layout, int column, float[] units) {
    Arrays.fill(
        units,
        layout.firstUnit(column),
        layout.firstUnit(column + 1),
        state >= 0 ? 0 : state == MISSING ? Float.NaN : UNKNOWN);
    if (state >= 0) {
      units[layout.firstUnit(column) + state] = 1;
    }
  }

  /** The state of a cell, which may be {@link #MISSING}; -1 if it is unknown. */
  int stateOf(int column, String cell, String plain, boolean toBeFilled) {
    int state = stateOrEqual(column, cell, plain);
    return state >= 0 || !tolerates(cell) ? state : toBeFilled ? MISSING : state(column, GAP);
  }

  /** Each column's likeliest state, or NaN if it is missing. */
  void decode(float[] units, double[] states) {
    Units layout = Units.categorical(categories(states.length));
    for (int column = 0; column < states.length; column++) {
      int start = layout.firstUnit(column);
      int size = alphabet(column).size();
      int best = 0;
      for (int state = 1; state < size; state++) {
        best = units[start + state] > units[start + best] ? state : best;
      }
      states[column] = Float.isNaN(units[start + best]) ? Float.NaN : best;
    }
  }
}
