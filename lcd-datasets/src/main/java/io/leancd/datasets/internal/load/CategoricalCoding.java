package io.leancd.datasets.internal.load;

import io.leancd.datasets.internal.Cells;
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

  public List<String> alphabet(int column) {
    return alphabets.get(alphabets.size() == 1 ? 0 : column);
  }

  public List<Integer> categories(int width) {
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

  /** Whether a letter outside the alphabet counts as a gap, or as missing where that is allowed. */
  boolean toleratesUnknown() {
    return !kind.equals(TABLE) && alphabet(0).contains(GAP);
  }

  Encoder encoder(Table table, boolean missingAllowed) {
    int width = table.width();
    int[] starts = new int[width + 1];
    int[][] states = new int[width][];
    for (int column = 0; column < width; column++) {
      int at = column;
      int unknown = toleratesUnknown() && !missingAllowed ? state(column, GAP) : -1;
      starts[column + 1] = starts[column] + alphabet(column).size();
      states[column] =
          table.spellings(column).stream()
              .mapToInt(cell -> state(at, cell))
              .map(state -> state < 0 ? unknown : state)
              .toArray();
    }
    boolean unknownIsMissing = toleratesUnknown();
    // Backwards, since a column's units lie at or after its cell.
    return (cells, address) -> {
      for (int column = width - 1; column >= 0; column--) {
        boolean absent = Float.isNaN(cells[column]);
        int state = absent ? -1 : states[column][(int) cells[column]];
        Arrays.fill(
            cells,
            starts[column],
            starts[column + 1],
            state >= 0 ? 0 : absent || unknownIsMissing ? Float.NaN : UNKNOWN);
        if (state >= 0) {
          cells[starts[column] + state] = 1;
        }
      }
    };
  }

  /** Each column's likeliest state, or NaN if it is missing. */
  void decode(float[] units, float[] states) {
    int start = 0;
    for (int column = 0; column < states.length; column++) {
      int size = alphabet(column).size();
      int best = 0;
      for (int state = 1; state < size; state++) {
        best = units[start + state] > units[start + best] ? state : best;
      }
      states[column] = Float.isNaN(units[start + best]) ? Float.NaN : best;
      start += size;
    }
  }
}
