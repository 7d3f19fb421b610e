package io.leancd.datasets.internal.load;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns the modelled cells of a file's rows into floats, with NaN for a missing one. A categorical
 * cell becomes a code: the place of its spelling in {@link #spellings}.
 */
final class CellReader {
  /** A float holds each code. */
  private static final int MOST_SPELLINGS = 1 << 24;

  private final Input input;
  private final int[] modelled;

  /** Empty for numbers. */
  private final List<Map<String, Integer>> codes;

  /** For each spelling of a number, the shortest one. */
  private final Map<String, String> plainSpellings = new HashMap<>();

  private final Multiset<String> gaps = LinkedHashMultiset.create();
  private final boolean mergesSpellings;
  private final LostDigits lostDigits;

  CellReader(Input input, Layout layout, int[] modelled, boolean categorical) {
    this.input = input;
    this.modelled = modelled;
    mergesSpellings = Hints.asFirstRelease(input.settings());
    lostDigits = new LostDigits(modelled.length);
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
          "%s has text, not numbers, in column %s; %s."
              .formatted(
                  input.file(),
                  Words.some(
                      Arrays.stream(words)
                          .mapToObj(column -> Columns.describe(layout.names(), column))
                          .toList()),
                  input.remedy(
                      "set it aside with %s, `data.id` or `data.drop`, or model %s"
                          .formatted(
                              ColumnChoice.withLabel(input.settings(), words[0]),
                              layout.content(words[0]) == Content.LETTERS
                                  ? "letters with `visible=categorical`"
                                  : "columns of any kind with `visible=table`"),
                      "the model takes numbers there, so give a file like its training data")));
    }
  }

  /** Overwrites {@code cells} from the reader's current row, which is {@code read}. */
  void convert(RowReader reader, double[] read, int row, float[] cells) {
    if (isCategorical()) {
      for (int i = 0; i < modelled.length; i++) {
        cells[i] = code(codes.get(i), spelling(reader, read, row, modelled[i]), read[modelled[i]]);
      }
      return;
    }
    for (int i = 0; i < modelled.length; i++) {
      // Adding zero turns -0 into 0.
      float cell = (float) read[modelled[i]] + 0f;
      cells[i] = cell;
      if (!Float.isFinite(cell)) {
        input.requireMissing(reader, read, row, modelled[i]);
        gaps.add(Input.text(reader, read, modelled[i]));
      } else if (cell != read[modelled[i]]) {
        lostDigits.add(i, read[modelled[i]]);
      }
    }
  }

  /** A category's spelling is its identity: 250, 250.0 and 0250 may be three codes. */
  private String spelling(RowReader reader, double[] read, int row, int column) {
    String text = reader.text(column);
    if (mergesSpellings) {
      return Cells.canonical(text, read[column]);
    }
    if (text == null && Math.abs(read[column]) >= 0x1p53) {
      throw input.badCell(
          reader,
          read,
          row,
          column,
          Double.isInfinite(read[column])
              ? "is not finite; mend it, or make it a missing cell"
              : "is too long a code to be read from an array with all its digits; save the table as"
                  + " CSV");
    }
    return text != null ? text : Cells.format(read[column]);
  }

  private float code(Map<String, Integer> known, String spelling, double number) {
    Integer code = known.get(spelling);
    if (code != null) {
      return code;
    }
    if (Cells.isMissing(spelling)) {
      gaps.add(spelling);
      return Float.NaN;
    }
    if (Double.isFinite(number)) {
      plainSpellings.put(spelling, Cells.canonical(spelling, number));
    }
    if (known.size() == MOST_SPELLINGS) {
      throw new BadInputException(
          "A column of %s has over %d different cells; leave it out with `data.drop`, or read fewer `data.rows`."
              .formatted(input.file(), MOST_SPELLINGS));
    }
    return known.computeIfAbsent(Cells.composed(spelling), unused -> known.size());
  }

  /** A cell with any number in its shortest spelling. */
  String plain(String spelling) {
    return plainSpellings.getOrDefault(spelling, spelling);
  }

  boolean isNumber(String spelling) {
    return plainSpellings.containsKey(spelling);
  }

  Optional<String> gapSpelling() {
    return gaps.elementSet().stream().max(Comparator.comparingInt(gaps::count));
  }

  LostDigits lostDigits() {
    return lostDigits;
  }

  boolean isCategorical() {
    return !codes.isEmpty();
  }

  /** A categorical column's different cells, in order of first occurrence. */
  List<String> spellings(int cell) {
    return List.copyOf(codes.get(cell).keySet());
  }
}
