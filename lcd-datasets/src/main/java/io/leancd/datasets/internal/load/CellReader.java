package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns the modelled cells of a file's rows into floats, with NaN for a missing one. A categorical
 * cell becomes a code: the place of its spelling in {@link #spellings}.
 */
final class CellReader {
  private final Input input;
  private final int[] modelled;

  /** Empty for numbers. */
  private final List<Map<String, Integer>> codes;

  CellReader(Input input, Layout layout, int[] modelled, boolean categorical) {
    this.input = input;
    this.modelled = modelled;
    codes =
        Stream.<Map<String, Integer>>generate(LinkedHashMap::new)
            .limit(categorical ? modelled.length : 0)
            .toList();
    if (!categorical) {
      refuseText(layout);
    }
  }

  private void refuseText(Layout layout) {
    int[] words =
        Arrays.stream(modelled)
            .filter(
                column ->
                    layout.content(column) == Content.TEXT
                        || layout.content(column) == Content.LETTERS)
            .toArray();
    if (words.length > 0) {
      throw new BadInputException(
          "%s has text, not numbers, in column %s; set it aside with %s, --id or --drop, or model categories with --visible categorical."
              .formatted(
                  input.file(),
                  Words.some(
                      Arrays.stream(words)
                          .mapToObj(column -> Columns.describe(layout.names(), column))
                          .toList()),
                  ColumnChoice.labelFlag(input.settings(), words[0])));
    }
  }

  /** Overwrites {@code cells} from the reader's current row, which is {@code read}. */
  void convert(RowReader reader, double[] read, int row, float[] cells) {
    if (isCategorical()) {
      for (int i = 0; i < modelled.length; i++) {
        cells[i] = code(codes.get(i), Cells.canonical(reader.text(modelled[i]), read[modelled[i]]));
      }
      return;
    }
    for (int i = 0; i < modelled.length; i++) {
      // Adding zero turns -0 into 0.
      float cell = (float) read[modelled[i]] + 0f;
      cells[i] = cell;
      if (!Float.isFinite(cell)) {
        input.requireMissing(reader, read, row, modelled[i]);
      }
    }
  }

  private static float code(Map<String, Integer> codes, String spelling) {
    Integer code = codes.get(spelling);
    if (code != null) {
      return code;
    }
    return Cells.isMissing(spelling)
        ? Float.NaN
        : codes.computeIfAbsent(Cells.composed(spelling), unused -> codes.size());
  }

  boolean isCategorical() {
    return !codes.isEmpty();
  }

  /** A categorical column's different cells, in order of first occurrence. */
  List<String> spellings(int cell) {
    return List.copyOf(codes.get(cell).keySet());
  }
}
