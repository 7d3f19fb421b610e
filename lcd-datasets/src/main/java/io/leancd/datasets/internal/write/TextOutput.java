package io.leancd.datasets.internal.write;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Separators;
import io.leancd.datasets.internal.load.Columns;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.load.Target;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Text tables and FASTA. */
final class TextOutput {
  private TextOutput() {}

  /** A header, then each row's ids, labels and cells. */
  static void table(Sheet sheet, char separator, OutputStream out) throws IOException {
    List<Carried> carried = Stream.concat(sheet.ids().stream(), sheet.labels().stream()).toList();
    String roles =
        String.valueOf(Columns.ID).repeat(carried.size())
            + String.valueOf(Columns.DATA).repeat(sheet.names().size());
    write(
        sheet,
        roles + String.valueOf(Columns.LABEL).repeat(sheet.remarks().size()),
        Stream.concat(carried.stream(), sheet.remarks().stream()).toList(),
        separator,
        true,
        false,
        out);
  }

  /**
   * The training file's separator, decimal mark, header and order of columns. Ids that the sheet
   * lacks are made up.
   *
   * @param dialect the training file's, or one that is to replace it
   * @param unmodelled cells that are known, by their column in the training file; under −1, a
   *     target that came from elsewhere
   */
  static void likeTraining(
      Sheet sheet,
      Recipe recipe,
      Settings dialect,
      Map<Integer, List<String>> unmodelled,
      OutputStream out)
      throws IOException {
    List<String> names =
        recipe.names().isEmpty() ? recipe.columns().writtenNames() : recipe.names();
    Target target = recipe.target();
    Map<Character, Iterator<Carried>> own =
        Map.of(
            Columns.ID,
            sheet.ids().iterator(),
            Columns.LABEL,
            sheet.labels().stream()
                .filter(label -> target == null || !label.name().equals(target.name()))
                .iterator(),
            Columns.UNUSED,
            Collections.emptyIterator());
    List<Carried> carried = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      char role = recipe.roles().charAt(column);
      Iterator<Carried> left = own.get(role);
      if (left != null) {
        List<String> inOrder =
            left.hasNext() && (target == null || column != target.column())
                ? left.next().values()
                : madeUp(role, sheet.rows());
        carried.add(new Carried(names.get(column), unmodelled.getOrDefault(column, inOrder)));
      }
    }
    if (dialect.get(Hints.PACKED)) {
      packed(sheet, recipe, carried, dialect, out);
      return;
    }
    String roles = recipe.roles();
    if (target != null && unmodelled.containsKey(-1)) {
      roles += Columns.LABEL;
      carried.add(new Carried(target.name(), unmodelled.get(-1)));
    }
    write(
        sheet,
        roles,
        carried,
        Separators.parse(dialect.find(DataKeys.SEPARATOR).orElse(",")),
        dialect.find(DataKeys.HEADER).orElse(true),
        dialect.find(DataKeys.DECIMAL).filter("comma"::equals).isPresent(),
        out);
  }

  /** One column of text, which is all the cells of a row with nothing between. */
  private static void packed(
      Sheet sheet, Recipe recipe, List<Carried> carried, Settings dialect, OutputStream out)
      throws IOException {
    int ids = recipe.roles().startsWith(String.valueOf(Columns.ID)) ? 1 : 0;
    Sheet.Rows joined =
        sink ->
            sheet
                .source()
                .feed(
                    (row, cells, known) -> {
                      String[] letters =
                          record(
                              recipe.roles(),
                              column -> carried.get(column).values().get(row),
                              column -> sheet.spell(column, cells[column]));
                      List<String> sites = Arrays.asList(letters).subList(ids, letters.length);
                      if (sites.stream().anyMatch(letter -> letter.length() != 1)) {
                        throw new BadInputException(
                            "The training file has a character for each cell, which cannot hold a"
                                + " fraction; write draws (`impute.draw=true`, or samples without"
                                + " `sample.means`), or leave out"
                                + " `DataWriter.inTrainingLayout()`.");
                      }
                      sink.accept(
                          row, new double[1], new String[] {Cells.guard(String.join("", sites))});
                    });
    write(
        new Sheet(sheet.rows(), List.of(), List.of(), List.of(""), Optional.empty(), false, joined),
        recipe.roles().substring(0, ids) + Columns.DATA,
        carried,
        Separators.parse(dialect.get(DataKeys.SEPARATOR)),
        false,
        false,
        out);
  }

  private static List<String> madeUp(char role, int rows) {
    return IntStream.range(0, rows)
        .mapToObj(
            row -> role == Columns.ID ? madeUpId(row) : role == Columns.LABEL ? "synthetic" : "?")
        .toList();
  }

  static String madeUpId(int row) {
    return "sample" + (row + 1);
  }

  private static void write(
      Sheet sheet,
      String roles,
      List<Carried> carried,
      char separator,
      boolean header,
      boolean comma,
      OutputStream out)
      throws IOException {
    boolean numbers = sheet.categories().isEmpty();
    try (CsvWriter csv =
        CsvWriter.builder()
            .fieldSeparator(separator)
            .quoteStrategy(new Quoting(separator))
            .lineDelimiter(LineDelimiter.LF)
            .build(out)) {
      if (header) {
        csv.writeRecord(
            record(
                roles,
                column -> Cells.guard(carried.get(column).name()),
                column -> Cells.guard(sheet.names().get(column))));
      }
      sheet
          .source()
          .feed(
              (row, cells, known) ->
                  csv.writeRecord(
                      record(
                          roles,
                          column -> Cells.guard(carried.get(column).values().get(row)),
                          column -> {
                            String kept = known[column];
                            String text = kept != null ? kept : sheet.spell(column, cells[column]);
                            return !numbers
                                ? Cells.guard(text)
                                : comma ? text.replace('.', ',') : text;
                          })));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /**
   * Quotes what a spreadsheet with another separator would split, and what spaces would swallow.
   */
  private record Quoting(char separator) implements QuoteStrategy {
    private static final CharMatcher OTHER_SEPARATORS = CharMatcher.anyOf(";,\t");

    @Override
    public boolean quoteEmpty(int line, int field) {
      return separator == ' ';
    }

    @Override
    public boolean quoteValue(int line, int field, String value) {
      return OTHER_SEPARATORS.matchesAnyOf(value) && !Cells.isNumber(value);
    }
  }

  private static String[] record(
      String roles, IntFunction<String> carried, IntFunction<String> modelled) {
    String[] fields = new String[roles.length()];
    int cells = 0;
    for (int column = 0; column < fields.length; column++) {
      fields[column] =
          roles.charAt(column) == Columns.DATA
              ? modelled.apply(cells++)
              : carried.apply(column - cells);
    }
    return fields;
  }

  static void fasta(Sheet sheet, OutputStream out) throws IOException {
    if (sheet
        .categories()
        .filter(
            coding ->
                coding.alphabets().stream()
                    .flatMap(List::stream)
                    .allMatch(state -> state.matches("[!-~&&[^a-z>]]")))
        .isEmpty()) {
      throw new BadInputException(
          "FASTA holds only categories that are single capital letters or symbols; write a .csv"
              + " file.");
    }
    try (Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8))) {
      sheet
          .source()
          .feed(
              (row, cells, known) -> {
                text.append('>')
                    .append(
                        sheet.ids().isEmpty()
                            ? madeUpId(row)
                            : sheet.ids().get(0).values().get(row).replaceAll("\\R", " "))
                    .append('\n');
                for (int site = 0; site < cells.length; site++) {
                  text.append(sheet.spell(site, cells[site]));
                }
                text.append('\n');
              });
    }
  }
}
