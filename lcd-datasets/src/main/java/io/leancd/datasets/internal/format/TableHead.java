package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Separators;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.format.TextSample.Line;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where a text table begins, whether it has a header, and what its columns hold. */
final class TableHead {
  /** So many columns numbered in order are not a sample. */
  private static final int SURELY_NUMBERED = 8;

  /** So many different words are not categories. */
  private static final int SURELY_IDS = 30;

  private static final Pattern DECORATED_NUMBER =
      Pattern.compile("[-+(\\p{Sc}'\\s]*\\d[\\d.,\\s']*[%\\p{Sc})]*");

  private final Path file;
  private final Settings settings;
  private final Monitor monitor;

  /** Empty columns on the left of the table. */
  final int margin;

  final int width;
  final long firstDataLine;
  final NumberSyntax syntax;
  final Layout layout;

  TableHead(Path file, TextSample sample, Settings settings, Monitor monitor) {
    this.file = file;
    this.settings = settings;
    this.monitor = monitor;
    List<Line> lines = sample.lines();
    if (lines.isEmpty()) {
      throw noRows();
    }
    int fields = commonestSize(sample.body());
    int start = settings.has(DataSettings.SKIP) ? 0 : titles(lines, fields);
    Line first = lines.get(start);
    List<Line> below = lines.subList(start + 1, lines.size());
    if (start > 0) {
      monitor.note(
          "%s: skipped the title above line %d (--skip sets the lines to skip)."
              .formatted(file, first.number()));
    }
    if (lacksNameOfIndex(first, below, fields)) {
      first =
          new Line(first.number(), Stream.concat(Stream.of(""), first.cells().stream()).toList());
    }
    List<Line> table = Stream.concat(Stream.of(first), below.stream()).toList();
    int expected = settings.find(DataSettings.WIDTH).orElse(0);
    int filled = Math.min(fields, table.stream().mapToInt(Line::extent).max().orElseThrow());
    int end = expected == fields ? fields : filled;
    margin =
        (int)
            IntStream.range(0, end - Math.max(expected, 1))
                .takeWhile(column -> table.stream().allMatch(line -> line.cell(column).isEmpty()))
                .count();
    width = end - margin;
    Limits.checkColumns(file, width);

    boolean header =
        settings.has(DataSettings.HEADER)
            ? settings.get(DataSettings.HEADER)
            : isHeader(first, below);
    List<Line> rows = header ? below : table;
    if (rows.isEmpty()) {
      throw noRows();
    }
    if (header && first.extent() > end) {
      throw new BadInputException(
          "%s, line %d: the header has %d names, but the rows have %d cells; make them equal."
              .formatted(file, first.number(), first.extent() - margin, width));
    }
    firstDataLine = rows.get(0).number();
    syntax = sample.syntax(rows, file, settings);
    List<String> names = header ? names(first) : List.of();
    layout =
        Layout.of(contents(names, rows))
            .withNames(names)
            .with(DataSettings.HEADER, header)
            .with(DataSettings.SEPARATOR, Separators.name(sample.separator()))
            .with(DataSettings.DECIMAL, syntax == NumberSyntax.COMMA ? "comma" : "point");
  }

  private BadInputException noRows() {
    return new BadInputException(
        "%s has no rows of data; give a file with at least one, or --header=false if its one line is a row."
            .formatted(file));
  }

  /** The commonest number of cells in a line; of equally common ones, the first. */
  private static int commonestSize(List<Line> lines) {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    lines.forEach(line -> counts.merge(line.cells().size(), 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /**
   * The number of lines above the table: words, or a word and a value, that do not fill its width.
   */
  private static int titles(List<Line> lines, int fields) {
    int titles = 0;
    while (titles < lines.size() - 1) {
      Line line = lines.get(titles);
      List<Line> below = lines.subList(titles + 1, lines.size());
      List<String> cells = line.cells().stream().filter(cell -> !cell.isEmpty()).toList();
      boolean narrow =
          line.extent() > fields
              || line.cells().size() < fields
              || cells.size() < Math.min(2, fields);
      boolean wordsOnly = cells.stream().allMatch(NumberSyntax::isWord);
      boolean headerFollows =
          below.stream().anyMatch(next -> next.cells().size() >= fields && hasNamesOnly(next));
      boolean aboveHeader =
          headerFollows
              && NumberSyntax.isWord(cells.get(0))
              && (narrow || cells.size() * 2 <= fields);
      boolean lone =
          narrow
              && ((wordsOnly && cells.size() == 1)
                  || cells.get(0).startsWith("#")
                  || (wordsOnly && cells.size() * 2 <= fields));
      if (!(aboveHeader || lone)
          || (!headerFollows && lacksNameOfIndex(line, below, fields))
          || isCommentedHeader(line, below, fields)) {
        break;
      }
      titles++;
    }
    return titles;
  }

  /** NumPy puts "# " before a header, which makes one cell more between spaces. */
  private static boolean isCommentedHeader(Line line, List<Line> below, int fields) {
    return line.cell(0).equals("#")
        && line.cells().size() == fields + 1
        && !below.get(0).cell(0).startsWith("#")
        && !hasNamesOnly(below.get(0));
  }

  private static boolean hasNamesOnly(Line line) {
    return line.cells().stream().noneMatch(NumberSyntax::isNumber)
        && line.cells().stream().filter(NumberSyntax::isWord).count() > 1;
  }

  /** R's write.table names every column but that of the row names. */
  private static boolean lacksNameOfIndex(Line line, List<Line> below, int fields) {
    return line.cells().size() == fields - 1 && hasNamesOnly(line) && allDiffer(cells(below, 0));
  }

  private static List<String> cells(List<Line> lines, int column) {
    return lines.stream().map(line -> line.cell(column)).toList();
  }

  private static boolean allDiffer(List<String> cells) {
    return Set.copyOf(cells).size() == cells.size();
  }

  private static boolean isText(List<String> cells) {
    return cells.stream().filter(NumberSyntax::isWord).count()
        > cells.stream().filter(NumberSyntax::isNumber).count();
  }

  private boolean isHeader(Line first, List<Line> below) {
    if (below.isEmpty()) {
      return first.cells().stream().noneMatch(NumberSyntax::isNumber)
          && first.cells().stream()
              .anyMatch(cell -> cell.length() > 1 && NumberSyntax.isWord(cell));
    }
    int[] numeric =
        IntStream.range(margin, margin + width)
            .filter(column -> !isText(cells(below, column)))
            .toArray();
    int[] words =
        Arrays.stream(numeric).filter(column -> NumberSyntax.isWord(first.cell(column))).toArray();
    int[] numbers =
        Arrays.stream(numeric).filter(column -> Cells.isNumber(first.cell(column))).toArray();
    boolean truths =
        Arrays.stream(numeric)
            .anyMatch(
                column ->
                    NumberSyntax.isNumber(first.cell(column))
                        && !Cells.isNumber(first.cell(column)));
    if (numbers.length == 0 && (words.length > 0 || !truths)) {
      return words.length > 0 || namesCategories(first, below);
    }
    double[] values =
        Arrays.stream(numbers)
            .mapToDouble(column -> NumberSyntax.EITHER.parse(first.cell(column)))
            .toArray();
    boolean numbered =
        values.length > 1
            && values[0] <= 1
            && values[0] >= 0
            && IntStream.range(0, values.length)
                .allMatch(i -> first.cell(numbers[i]).equals(String.valueOf((int) values[0] + i)));
    boolean indexed =
        first.cell(margin).isEmpty()
            && allDiffer(cells(below, margin))
            && !cells(below, margin).contains("");
    if (numbered
        && ((words.length > 0 && values.length > 2)
            || indexed
            || values.length >= SURELY_NUMBERED
            || isOddOneOut(first, below, numbers))) {
      monitor.note(
          "%s: line %d numbers the columns, so it is taken as a header (--header=false reads it as data)."
              .formatted(file, first.number()));
      return true;
    }
    if (words.length > 0) {
      if (words.length > numbers.length) {
        return true;
      }
      throw new BadInputException(
          "%s, line %d, column %d: %s is not a number; mend it, or add --header if this line names the columns."
              .formatted(file, first.number(), words[0] + 1, Words.quote(first.cell(words[0]))));
    }
    boolean rising =
        values.length > 1
            && IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1]);
    if ((numbered && values[0] == 0)
        || (rising
            && below.size() > 2
            && Arrays.stream(numbers).allMatch(column -> liesOutside(first, below, column)))) {
      monitor.warning(
          "%s: line %d (%s) is read as data, but may be a header; settle it with --header or --header=false."
              .formatted(file, first.number(), Words.some(first.cells())));
    }
    return false;
  }

  /** Whether the rows below could not have produced a line that counts 0, 1, 2 and so on. */
  private static boolean isOddOneOut(Line first, List<Line> below, int[] columns) {
    List<String> cells =
        Arrays.stream(columns)
            .mapToObj(column -> cells(below, column))
            .flatMap(List::stream)
            .filter(NumberSyntax::isNumber)
            .toList();
    boolean fromZero = first.cell(columns[0]).equals("0");
    return cells.stream().noneMatch(cell -> cell.matches("-?\\d+"))
        || (columns.length > 2
            && cells.stream()
                .mapToDouble(NumberSyntax.EITHER::parse)
                .allMatch(x -> Math.abs(x) <= 1))
        || (fromZero
            && columns.length > 2
            && cells.stream().anyMatch(cell -> cell.matches(".*[.,]\\d*[1-9].*")));
  }

  private static boolean liesOutside(Line first, List<Line> below, int column) {
    double value = NumberSyntax.EITHER.parse(first.cell(column));
    return cells(below, column).stream()
        .mapToDouble(NumberSyntax.EITHER::parse)
        .noneMatch(x -> x >= value);
  }

  /** Above columns of words, a header's cells differ from each other and do not come again. */
  private boolean namesCategories(Line first, List<Line> below) {
    List<String> names =
        first.cells().subList(margin, Math.min(first.cells().size(), margin + width));
    long recurring =
        IntStream.range(margin, margin + width)
            .filter(column -> cells(below, column).contains(first.cell(column)))
            .count();
    boolean header =
        allDiffer(names) && recurring == 0 && names.stream().skip(1).noneMatch(Cells::isMissing);
    monitor.note(
        "%s: line %d is taken as %s."
            .formatted(
                file,
                first.number(),
                header
                    ? "a header (--header=false reads it as data)"
                    : "data (--header reads it as names)"));
    return header;
  }

  private List<String> names(Line header) {
    int shift = header.cell(0).equals("#") && header.cells().size() > margin + width ? 1 : 0;
    return IntStream.range(margin, margin + width)
        .mapToObj(column -> header.cell(column + shift))
        .map(name -> Cells.unguard(name.replaceFirst("^# ", "")))
        .toList();
  }

  /**
   * An unnamed index is ids. So are leading words that all differ, and constant ones are labels.
   */
  private List<Content> contents(List<String> names, List<Line> rows) {
    boolean categorical =
        settings.find(TrainingSettings.VISIBLE).filter("categorical"::equals).isPresent();
    List<Content> contents = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      contents.add(isText(cells(rows, margin + column)) ? Content.TEXT : Content.NUMBERS);
    }
    boolean anyNumbers = contents.contains(Content.NUMBERS);
    for (int column = 0; column < width - 1; column++) {
      List<String> cells = cells(rows, margin + column);
      boolean index =
          !names.isEmpty()
              && (names.get(column).matches("Unnamed: 0(\\.\\d+)?")
                  || (column == 0 && names.get(0).isEmpty()));
      boolean words =
          contents.get(column) == Content.TEXT
              && !cells.stream().allMatch(cell -> DECORATED_NUMBER.matcher(cell).matches());
      boolean mayCarry = words && anyNumbers && !categorical;
      if (index || (allDiffer(cells) && (mayCarry || (words && cells.size() >= SURELY_IDS)))) {
        contents.set(column, Content.IDS);
      } else if (mayCarry && Set.copyOf(cells).size() == 1) {
        contents.set(column, Content.LABELS);
      } else {
        break;
      }
    }
    return contents;
  }
}
