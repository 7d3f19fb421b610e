package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Separators;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The first records of a text table, from which its separator and decimal mark are found.
 *
 * @param skipped the lines above them that are no part of the table
 */
record TextSample(char separator, List<Line> lines, int skipped) {
  private static final int MOST_LINES = 100;
  private static final int LEAST_LINES = 8;
  private static final int MOST_CELLS = 20_000;

  /** In order of preference, where two read a file equally well. */
  private static final String SEPARATORS = "\t;,| ";

  static TextSample read(DataSource source, Settings settings) throws IOException {
    Optional<String> given = settings.find(DataKeys.SEPARATOR);
    if (given.isPresent()) {
      return read(source, settings, Separators.parse(given.get()));
    }
    TextSample best = null;
    double bestScore = 0;
    String start = start(source, settings);
    // Decimal commas between commas would need quotes.
    boolean commasAreMarks =
        settings.find(DataKeys.DECIMAL).filter("comma"::equals).isPresent()
            && !start.contains("\"");
    for (char separator : SEPARATORS.toCharArray()) {
      if (start.indexOf(separator) >= 0 && !(separator == ',' && commasAreMarks)) {
        TextSample sample = read(source, settings, separator);
        double score = sample.score(Hints.isTable(settings));
        if (score > bestScore) {
          best = sample;
          bestScore = score;
        }
      }
    }
    // Failing all, a line is one cell.
    return best == null ? read(source, settings, commasAreMarks ? ';' : ',') : best;
  }

  /** The first lines, so that only separators that occur need be tried. */
  private static String start(DataSource source, Settings settings) throws IOException {
    StringBuilder start = new StringBuilder();
    try (Records records = Records.lines(source, settings)) {
      for (int line = 0;
          line < MOST_LINES && start.length() < MOST_CELLS * MOST_LINES && records.next(); ) {
        if (records.line() > settings.find(DataKeys.SKIP).orElse(0)) {
          start.append(records.text(0));
          line++;
        }
      }
    }
    return start.toString();
  }

  private static TextSample read(DataSource source, Settings settings, char separator)
      throws IOException {
    int skip = settings.find(DataKeys.SKIP).orElse(0);
    List<Line> lines = new ArrayList<>();
    int cells = 0;
    try (Records records = Records.fields(source, settings, separator)) {
      while (lines.size() < (cells < MOST_CELLS ? MOST_LINES : LEAST_LINES) && records.next()) {
        // Excel's "sep=;" is no part of the table.
        if (records.line() == 1 && records.text(0).matches("sep=.?")) {
          skip = Math.max(skip, 1);
        }
        if (records.line() > skip) {
          lines.add(new Line(records.line(), records.texts()));
          cells += records.size();
        }
      }
    }
    return new TextSample(separator, lines, skip);
  }

  /**
   * Zero if the separator does not split the table; else higher the more cells become numbers or,
   * where columns may be of any kind, the more lines have one width.
   */
  private double score(boolean mixed) {
    List<Line> body = body();
    if (body.stream().filter(line -> line.cells().size() > 1).count() * 2
        < Math.max(1, body.size())) {
      return 0;
    }

    // Spaces and bars also occur inside the cells of other tables.
    boolean weak = separator == ' ' || separator == '|';
    if (mixed) {
      int fields = fields();
      return (weak ? 0.5 : 1)
          * lines.stream().filter(line -> line.cells().size() == fields).count();
    }
    long cells = body.stream().mapToLong(line -> line.cells().size()).sum();
    long words =
        cells(body).filter(cell -> NumberSyntax.isWord(cell) || cell.endsWith(",")).count();
    return (weak ? 1.75 : 2) - (double) words / cells;
  }

  /** The later half of the lines, which is clear of titles. */
  private List<Line> body() {
    return lines.subList(lines.size() / 2, lines.size());
  }

  /** The commonest number of cells in a row; of equally common ones, the first. */
  int fields() {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    body().forEach(line -> counts.merge(line.cells().size(), 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** The number of columns in which some row has a cell. */
  int filledColumns() {
    List<Line> body = body();
    return (int)
        IntStream.range(0, fields())
            .filter(column -> body.stream().anyMatch(line -> !line.cell(column).isEmpty()))
            .count();
  }

  private static Stream<String> cells(List<Line> lines) {
    return lines.stream().flatMap(line -> line.cells().stream());
  }

  /** The syntax that the given rows' numbers show. */
  NumberSyntax syntax(List<Line> rows, Path file, Settings settings) {
    Optional<String> given = settings.find(DataKeys.DECIMAL);
    if (given.isPresent()) {
      return given.get().equals("comma") ? NumberSyntax.COMMA : NumberSyntax.POINT;
    }
    List<String> marked =
        cells(rows)
            .filter(cell -> cell.contains(",") || cell.contains("."))
            .filter(NumberSyntax::isNumber)
            .toList();
    long commas =
        marked.stream().filter(cell -> Double.isNaN(NumberSyntax.POINT.parse(cell))).count();
    long points =
        marked.stream().filter(cell -> Double.isNaN(NumberSyntax.COMMA.parse(cell))).count();
    if (commas + points > 0) {
      return commas > points ? NumberSyntax.COMMA : NumberSyntax.POINT;
    }
    for (String cell : marked) {
      if (separator == ';' || cell.contains(",")) {
        long line =
            rows.stream()
                .filter(row -> row.cells().contains(cell))
                .findFirst()
                .orElseThrow()
                .number();
        throw new BadInputException(
            "%s, line %d: %s may have a decimal mark or a thousands mark; add `data.decimal=point` or `data.decimal=comma`."
                .formatted(file, line, Words.quote(cell)));
      }
    }
    return separator == ';' ? NumberSyntax.EITHER : NumberSyntax.POINT;
  }
}
