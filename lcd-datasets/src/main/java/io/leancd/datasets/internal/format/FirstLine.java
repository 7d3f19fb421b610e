package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Words;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decides whether a table's first line is a header, and speaks up where that is in doubt. */
final class FirstLine {
  /** So many columns numbered in order are not a sample. */
  private static final int SURELY_NUMBERED = 8;

  /** A row is seldom this unlike the others. */
  private static final double UNLIKELY = 0.05;

  private final Path file;
  private final Line first;
  private final List<Line> below;
  private final int[] columns;
  private final Settings settings;
  private final Monitor monitor;

  FirstLine(Path file, List<Line> table, int[] columns, Settings settings, Monitor monitor) {
    this.settings = settings;
    this.file = file;
    this.first = table.get(0);
    this.below = table.subList(1, table.size());
    this.columns = columns;
    this.monitor = monitor;
  }

  boolean isHeader(boolean categorical) {
    Set<String> cells =
        first.cells().stream()
            .map(cell -> Cells.composed(Cells.unguard(cell)))
            .collect(Collectors.toSet());
    if (settings.find(Hints.NAMES).filter(cells::containsAll).isPresent()) {
      return true;
    }
    if (below.isEmpty()) {
      return first.cells().stream().noneMatch(NumberSyntax::isNumber)
          && first.cells().stream()
              .anyMatch(cell -> NumberSyntax.isWord(cell) && (cell.length() > 1 || !categorical));
    }
    int[] numeric = where(columns, column -> !Stripe.of(below, column).isText());
    int[] words = where(numeric, this::namesNumbers);
    int[] numbers = where(numeric, column -> Cells.isNumber(first.cell(column)));
    if (numbers.length > 0) {
      return isHeaderDespite(numbers, words);
    }
    return words.length > 0
        || (numeric.length < columns.length
            && Arrays.stream(numeric).allMatch(column -> Cells.isMissing(first.cell(column)))
            && namesCategories());
  }

  private static int[] where(int[] columns, IntPredicate test) {
    return Arrays.stream(columns).filter(test).toArray();
  }

  /** A word such as "no" is a value only in a column of such words. */
  private boolean namesNumbers(int column) {
    String cell = first.cell(column);
    return NumberSyntax.isWord(cell)
        || (NumberSyntax.isTruth(cell)
            && Stripe.of(below, column).cells().stream().noneMatch(NumberSyntax::isTruth));
  }

  private boolean isHeaderDespite(int[] numbers, int[] words) {
    boolean counts = countsFrom(0, numbers) || countsFrom(1, numbers);
    boolean certain = (words.length > 0 && numbers.length > 2) || hasUnnamedIndex();
    if (counts && (certain || numbers.length >= SURELY_NUMBERED || cannotBeARow(numbers))) {
      // Rankings and ratings can begin with a row that counts.
      tell(
          certain || cannotBeARow(numbers) || lastNeverComesAgain(numbers),
          "line %d numbers the columns, so it is taken as a header (`data.header=true` confirms that, and `data.header=false` reads it as data)"
              .formatted(first.number()));
      return true;
    }
    if (words.length > numbers.length) {
      return true;
    }
    if (words.length > 0) {
      throw new BadInputException(
          "%s, line %d, column %d: %s is not a number; mend it, or add `data.header=true` if this line names the columns."
              .formatted(file, first.number(), words[0] + 1, Words.quote(first.cell(words[0]))));
    }
    if (countsFrom(0, numbers) || (counts && numbers.length > 3) || looksLikeAnAxis(numbers)) {
      monitor.warning(
          "header",
          "%s: line %d (%s) is read as data, but may be a header; settle it with `data.header=true` or `data.header=false`."
              .formatted(file, first.number(), Words.some(first.cells())));
    }
    return false;
  }

  private boolean lastNeverComesAgain(int[] numbers) {
    double last = NumberSyntax.EITHER.parse(first.cell(numbers[numbers.length - 1]));
    return below.stream()
        .flatMapToDouble(line -> Arrays.stream(values(line, numbers)))
        .noneMatch(value -> value == last);
  }

  private void tell(boolean certain, String guess) {
    String message = "%s: %s.".formatted(file, guess);
    if (certain) {
      monitor.note(message);
    } else {
      monitor.warning("header", message);
    }
  }

  private boolean countsFrom(int start, int[] numbers) {
    return numbers.length > 1
        && IntStream.range(0, numbers.length)
            .allMatch(i -> first.cell(numbers[i]).equals(String.valueOf(start + i)));
  }

  private boolean hasUnnamedIndex() {
    Stripe index = Stripe.of(below, columns[0]);
    return first.cell(columns[0]).isEmpty() && index.allDiffer() && !index.cells().contains("");
  }

  /** Whether the rows below could not have produced a line that counts 0, 1, 2 and so on. */
  private boolean cannotBeARow(int[] numbers) {
    List<String> cells =
        Arrays.stream(numbers)
            .mapToObj(column -> Stripe.of(below, column).cells())
            .flatMap(List::stream)
            .filter(NumberSyntax::isNumber)
            .toList();
    boolean neverWhole = cells.stream().noneMatch(cell -> cell.matches("-?\\d+"));
    boolean small = cells.stream().allMatch(cell -> Math.abs(NumberSyntax.EITHER.parse(cell)) <= 1);
    boolean fractions = cells.stream().anyMatch(cell -> cell.matches(".*[.,]\\d*[1-9].*"));
    return neverWhole || (numbers.length > 2 && (small || (fractions && countsFrom(0, numbers))));
  }

  /** Years or wavelengths: rising numbers that exceed all below them, or that alone rise evenly. */
  private boolean looksLikeAnAxis(int[] numbers) {
    double[] axis = values(first, numbers);
    if (axis.length < 2
        || below.size() < 3
        || !IntStream.range(1, axis.length).allMatch(i -> axis[i] > axis[i - 1])) {
      return false;
    }
    List<double[]> rows = below.stream().map(line -> values(line, numbers)).toList();
    return rows.stream()
            .allMatch(row -> IntStream.range(0, axis.length).noneMatch(i -> row[i] >= axis[i]))
        || (isEvenlySpaced(axis) && rows.stream().noneMatch(FirstLine::isEvenlySpaced));
  }

  private static double[] values(Line line, int[] numbers) {
    return Arrays.stream(numbers)
        .mapToDouble(column -> NumberSyntax.EITHER.parse(line.cell(column)))
        .toArray();
  }

  private static boolean isEvenlySpaced(double[] values) {
    return IntStream.range(2, values.length)
        .allMatch(i -> values[i] - values[i - 1] == values[1] - values[0]);
  }

  /**
   * Above columns of words, a header's cells differ from each other and do not come again, though a
   * column such as "smoker" may have its name among its values.
   */
  private boolean namesCategories() {
    List<String> names = Arrays.stream(columns).mapToObj(first::cell).toList();
    int[] novel =
        where(columns, column -> !Stripe.of(below, column).cells().contains(first.cell(column)));
    boolean mostlyNovel = 2 * novel.length >= columns.length;
    boolean unlikeARow =
        mostlyNovel
            && Arrays.stream(novel)
                    .mapToDouble(column -> Stripe.of(below, column).chanceOfANewCell())
                    .reduce(1, (a, b) -> a * b)
                < UNLIKELY;
    boolean allNovel = novel.length == columns.length;
    boolean header =
        new Stripe(names).allDiffer()
            && names.stream().skip(1).noneMatch(Cells::isMissing)
            && (allNovel || (unlikeARow && !Hints.asFirstRelease(settings)));
    tell(
        header ? allNovel && unlikeARow : !unlikeARow,
        "line %d is taken as %s"
            .formatted(
                first.number(),
                header
                    ? "a header (`data.header=true` confirms that, and `data.header=false` reads it"
                        + " as data)"
                    : "data (`data.header=false` confirms that, and `data.header=true` reads it as"
                        + " names)"));
    return header;
  }
}
