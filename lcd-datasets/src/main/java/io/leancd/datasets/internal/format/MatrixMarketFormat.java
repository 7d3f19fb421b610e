package io.leancd.datasets.internal.format;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NIST's Matrix Market format: a list of entries, or all cells column by column. */
public final class MatrixMarketFormat implements DataFormat {
  @Override
  public String name() {
    return "mtx";
  }

  @Override
  public String summary() {
    return "A Matrix Market file, sparse or dense";
  }

  @Override
  public boolean isReplaceable() {
    return true;
  }

  @Override
  public boolean recognizes(DataSource source) {
    return TextFormat.start(source).toLowerCase(Locale.ROOT).startsWith("%%matrixmarket");
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    SparseMatrix matrix;
    try (Records lines = Records.lines(source, settings)) {
      matrix = new Parser(source.file(), lines).matrix();
    }
    return new SparseRows(
        source.file(),
        matrix,
        Orientation.samplesLast(
            source.file().toString(),
            List.of(matrix.height(), matrix.width()),
            false,
            settings,
            monitor));
  }

  private record Parser(Path file, Records lines) {
    private static final Pattern BANNER =
        Pattern.compile(
            "%%matrixmarket\\s+matrix\\s+(coordinate|array)\\s+(real|double|(?:unsigned-)?integer|pattern)\\s+(general|symmetric|skew-symmetric)");
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

    SparseMatrix matrix() throws IOException {
      Matcher banner = BANNER.matcher(lines.next() ? lines.text(0).toLowerCase(Locale.ROOT) : "");
      if (!banner.matches()) {
        throw new BadInputException(
            "%s does not begin as a Matrix Market file of real numbers does, as with '%%%%MatrixMarket matrix coordinate real general'; save it again with scipy.io.mmwrite."
                .formatted(file));
      }
      boolean listed = banner.group(1).equals("coordinate");
      boolean pattern = banner.group(2).equals("pattern");
      int mirror =
          switch (banner.group(3)) {
            case "general" -> 0;
            case "symmetric" -> 1;
            default -> -1;
          };
      List<String> sizes = next(listed ? 3 : 2);
      int height = whole(sizes.get(0), 0, Integer.MAX_VALUE);
      int width = whole(sizes.get(1), 1, Integer.MAX_VALUE);
      SparseMatrix.Builder entries = new SparseMatrix.Builder();
      if (listed) {
        for (int left = whole(sizes.get(2), 0, Integer.MAX_VALUE); left > 0; left--) {
          List<String> words = next(pattern ? 2 : 3);
          add(
              entries,
              whole(words.get(0), 1, height) - 1,
              whole(words.get(1), 1, width) - 1,
              pattern ? 1 : number(words.get(2)),
              mirror);
        }
      }
      for (int across = 0; !listed && height > 0 && across < width; across++) {
        // Only the lower triangle is written, and the diagonal unless it has to be zero.
        for (int down = mirror == 0 ? 0 : mirror > 0 ? across : across + 1; down < height; down++) {
          add(entries, down, across, number(next(1).get(0)), mirror);
        }
      }
      if (advance()) {
        throw bad("there are more entries than the line of sizes says");
      }
      return entries.build(height, width);
    }

    @SuppressWarnings("ArgumentSelectionDefectChecker") // The mirror image swaps them.
    private static void add(
        SparseMatrix.Builder entries, int down, int across, double value, int mirror) {
      entries.add(down, across, value);
      if (mirror != 0 && down != across) {
        entries.add(across, down, mirror * value);
      }
    }

    private boolean advance() throws IOException {
      while (lines.next()) {
        if (!lines.text(0).startsWith("%")) {
          return true;
        }
      }
      return false;
    }

    private List<String> next(int count) throws IOException {
      if (!advance()) {
        throw new EOFException();
      }
      List<String> words = WORDS.splitToList(lines.text(0));
      if (words.size() != count) {
        throw bad(
            "%s should have %s"
                .formatted(Words.quote(lines.text(0)), Words.count(count, "number")));
      }
      return words;
    }

    private int whole(String word, int least, int most) {
      Integer number = Ints.tryParse(word);
      if (number == null || number < least || number > most) {
        throw bad(
            "%s is not a whole number from %d to %d".formatted(Words.quote(word), least, most));
      }
      return number;
    }

    private double number(String word) {
      double number = NumberSyntax.POINT.parse(word);
      if (Double.isNaN(number) && !Cells.isMissing(word)) {
        throw bad(Words.quote(word) + " is not a number");
      }
      return number;
    }

    private BadInputException bad(String problem) {
      return new BadInputException(
          "%s, line %d: %s; mend it, or copy or save the file again."
              .formatted(file, lines.line(), problem));
    }
  }
}
