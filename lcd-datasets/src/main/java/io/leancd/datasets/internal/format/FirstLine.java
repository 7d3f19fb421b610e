package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Decides whether a table's first line is a header, and speaks up where that is in doubt. */
final class FirstLine {
  /** So many columns numbered in order are not a sample. */
  private static final int SURELY_NUMBERED = 8;

  private final Path file;
  private final Line first;
  private final List<Line> below;
  private final int[] columns;
  private final Monitor monitor;

  FirstLine(Path file, List<Line> table, int[] columns, Monitor monitor) {
    this.file = file;
    this.first = table.get(0);
    this.below = table.subList(1, table.size());
    this.columns = columns;
    this.monitor = monitor;
  }

  boolean isHeader(boolean categorical) {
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
    if (counts
        && ((words.length > 0 && numbers.length > 2)
            || hasUnnamedIndex()
            || numbers.length >= SURELY_NUMBERED
            || cannotBeARow(numbers))) {
      monitor.note(
          "%s: line %d numbers the columns, so it is taken as a header (--header=false reads it as data)."
              .formatted(file, first.number()));
      return true;
    }
    if (words.length > numbers.length) {
      return true;
    }
    if (words.length > 0) {
      throw new BadInputException(
          "%s, line %d, column %d: %s is not a number; mend it, or add --header if this line names the columns."
              .formatted(file, first.number(), words[0] + 1, Words.quote(first.cell(words[0]))));
    }
    if (countsFrom(0, numbers) || looksLikeAnAxis(numbers)) {
      monitor.warning(
          "%s: line %d (%s) is read as data, but may be a header; settle it with --header or --header=false."
              .formatted(file, first.number(), Words.some(first.cells())));
    }
    return false;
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

  /** Above columns of words, a header's cells differ from each other and do not come again. */
  private boolean namesCategories() {
    List<String> names = Arrays.stream(columns).mapToObj(first::cell).toList();
    boolean header =
        new Stripe(names).allDiffer()
            && names.stream().skip(1).noneMatch(Cells::isMissing)
            && Arrays.stream(columns)
                .noneMatch(column -> Stripe.of(below, column).cells().contains(first.cell(column)));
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
}
