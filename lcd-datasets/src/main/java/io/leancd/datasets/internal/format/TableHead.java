package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Separators;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a text table lies in its file, and what its columns are.
 *
 * @param margin empty columns on the left of the table
 */
record TableHead(int margin, long firstDataLine, NumberSyntax syntax, Layout layout) {
  static TableHead find(DataSource source, TextSample sample, Settings settings, Monitor monitor)
      throws IOException {
    Path file = source.file();
    if (sample.lines().isEmpty()) {
      throw new BadInputException("%s is empty; give a file with rows of data.".formatted(file));
    }
    int fields = sample.fields();
    List<Line> table = withoutTitles(file, sample, settings, monitor);
    // Where a model fixes the width, an empty column at either edge is one of missing cells.
    int expected = settings.find(DataKeys.WIDTH).orElse(0);
    int end =
        expected == fields
            ? fields
            : Math.min(fields, table.stream().mapToInt(Line::extent).max().orElseThrow());
    int margin =
        (int)
            IntStream.range(0, end - Math.max(expected, 1))
                .takeWhile(column -> table.stream().allMatch(line -> line.cell(column).isEmpty()))
                .count();
    int[] columns = IntStream.range(margin, end).toArray();
    Limits.checkColumnsOrTurn(file, columns.length);

    boolean categorical = Hints.areCategories(settings);
    boolean plink =
        !Hints.asFirstRelease(settings)
            && !settings.has(DataKeys.SAMPLES)
            && Plink.isHeader(table.get(0).cells());
    boolean header =
        settings
            .find(DataKeys.HEADER)
            .orElseGet(
                () ->
                    plink
                        || new FirstLine(file, table, columns, settings, monitor)
                            .isHeader(categorical));
    List<Line> rows = table.subList(header ? 1 : 0, table.size());
    if (rows.isEmpty()) {
      throw new BadInputException(
          "%s has a header but no rows of data; add some, or `data.header=false` if its one line is a row."
              .formatted(file));
    }
    List<String> names = header ? names(file, table.get(0), margin, end) : List.of();
    List<Stripe> stripes =
        Arrays.stream(columns).mapToObj(column -> Stripe.of(rows, column)).toList();
    NumberSyntax syntax = sample.syntax(rows, file, settings);
    List<Content> contents = ColumnContents.of(names, stripes, settings);
    if (categorical && !Hints.asFirstRelease(settings)) {
      try (Records records = Records.fields(source, settings, sample.separator())) {
        ColumnContents.keepRepeatingWords(contents, names, records, rows.get(0).number(), margin);
      }
    }
    // The sample has no blank cells of a single column, which may come before its first row.
    int above = sample.lines().size() - rows.size();
    return new TableHead(
        margin,
        1 + (above > 0 ? sample.lines().get(above - 1).number() : sample.skipped()),
        syntax,
        (plink && header ? Plink.layout(names, stripes) : Layout.of(contents))
            .withNames(names)
            .with(DataKeys.HEADER, header)
            .with(DataKeys.SEPARATOR, Separators.name(sample.separator()))
            .with(DataKeys.DECIMAL, syntax == NumberSyntax.COMMA ? "comma" : "point"));
  }

  /** The table's own lines, with any header put in line with the rows. */
  private static List<Line> withoutTitles(
      Path file, TextSample sample, Settings settings, Monitor monitor) {
    int fields = sample.fields();
    int titles =
        settings.has(DataKeys.SKIP)
            ? 0
            : new Titles(fields, sample.filledColumns()).count(sample.lines());
    List<Line> table = new ArrayList<>(sample.lines().subList(titles, sample.lines().size()));
    Line first = table.get(0);
    if (titles > 0) {
      monitor.note(
          "%s: skipped the title above line %d (`data.skip` sets the lines to skip)."
              .formatted(file, first.number()));
    }
    List<String> cells = new ArrayList<>(first.cells());
    if (first.lacksNameOfIndex(table.subList(1, table.size()), fields)) {
      cells.add(0, "");
    } else if (first.cell(0).equals("#") && first.extent() == fields + 1) {
      cells.remove(0);
    }
    table.set(0, new Line(first.number(), cells));
    return table;
  }

  private static List<String> names(Path file, Line header, int from, int to) {
    if (header.extent() > to) {
      throw new BadInputException(
          "%s, line %d: the header has %d names, but the rows have %d cells; make them equal."
              .formatted(file, header.number(), header.extent() - from, to - from));
    }
    return IntStream.range(from, to)
        .mapToObj(
            column -> column == 0 ? header.cell(0).replaceFirst("^# ", "") : header.cell(column))
        .map(name -> Cells.composed(Cells.unguard(name)))
        .toList();
  }

  /** The number of cells that a row has, margin included. */
  int end() {
    return margin + layout.columns();
  }
}
