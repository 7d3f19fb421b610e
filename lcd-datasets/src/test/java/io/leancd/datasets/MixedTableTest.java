package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import com.google.common.primitives.Longs;
import io.leancd.api.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables with columns of every kind. */
class MixedTableTest extends Fixture {
  private static final String TABLE = "visible=table";

  private Path table(String header, int rows, IntFunction<String> row) {
    return csv(
        header
            + "\n"
            + IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", "", "\n")));
  }

  private static String date(int row, String pattern) {
    return LocalDateTime.of(1995, 1, 2, 3, 4, 5)
        .plusHours(811L * row)
        .format(DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH));
  }

  private List<String> written(Consumer<DataWriter> writing) throws IOException {
    writing.accept(DataWriter.to(folder.resolve("out.csv")));
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  /** The lines of samples that have the states of the rows themselves. */
  private List<String> redrawn(Data data) throws IOException {
    return written(
        writer -> writer.writeSamples(data.preprocessing(), data.rows(), data::copyValues));
  }

  @Test
  void eachColumnGetsItsKindAndIsListed() {
    Path file =
        table(
            "age,town,smoker,since,zip",
            100,
            row ->
                "%d,%s,%s,%s,0%d"
                    .formatted(
                        20 + row % 50,
                        row % 3 == 0 ? "Köln" : "Zürich",
                        row % 2 == 0 ? "Yes" : "No",
                        date(row, "dd.MM.uuuu"),
                        1000 + row % 4));
    assertThat(load(file, TABLE).preprocessing().kinds())
        .containsExactly("number", "category", "yes/no", "date", "category");
    assertThat(notes)
        .anyMatch(note -> note.contains("since (dd.MM.yyyy, 5 states)"))
        .anyMatch(note -> note.contains("town (2 states), zip (4 states)"));
    assertThat(warnings).isEmpty();
    assertThat(load(file, TABLE, "categories=age", "numbers=zip").preprocessing().kinds())
        .containsExactly("category", "category", "yes/no", "date", "number");
    assertRefused(() -> load(file), "`visible=table`");
    assertRefused(() -> load(file, TABLE, "numbers=town"), "'town'", "no numbers");
    assertRefused(() -> load(file, TABLE, "dates=age"), "'age'", "`data.date-format");
    assertRefused(
        () -> load(file, "visible=categorical", "bins=3"), "`data.bins`", "`visible=table`");
  }

  @Test
  void binsAreQuantilesBesideAFrequentValue() {
    Data data =
        load(
            table("gain,other", 400, row -> (row < 300 ? 0 : row - 299) + "," + row % 3),
            TABLE,
            "bins=4");
    assertThat(data.preprocessing().alphabets())
        .containsExactly(
            List.of("0", "1..25", "26..50", "51..75", "76..100"), List.of("0", "1", "2"));
  }

  @Test
  void aWeightedRowCountsAsItsCopies() {
    List<List<String>> weighted =
        load(
                table("x,n", 60, row -> row * 3 + "," + (row < 20 ? 4 : 1)),
                TABLE,
                "weight-column=n",
                "bins=3")
            .preprocessing()
            .alphabets();
    assertThat(weighted).containsExactly(List.of("0..27", "30..57", "60..177"));
  }

  @Test
  void valuesComeBackWithinTheirBinAndWithItsMean() throws IOException {
    Random random = new Random(1);
    long[] amounts =
        random.doubles(3000).mapToLong(u -> 10 * Math.round(30 / Math.pow(u, 0.4))).toArray();
    Data data = load(table("amount,other", amounts.length, row -> amounts[row] + ",x"), TABLE);
    long[] drawn =
        redrawn(data).stream()
            .skip(1)
            .mapToLong(line -> Long.parseLong(line.split(",", -1)[0]))
            .toArray();
    assertThat(Arrays.stream(drawn))
        .allMatch(
            value -> value % 10 == 0 && value >= Longs.min(amounts) && value <= Longs.max(amounts));
    assertThat(Arrays.stream(drawn).average().orElseThrow())
        .isCloseTo(Arrays.stream(amounts).average().orElseThrow(), within(12.0));
    assertThat(cells(later(trainedOn(data.file(), TABLE), folder.resolve("out.csv"))))
        .isDeepEqualTo(cells(data));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "%.2f|\\d+\\.\\d\\d|en",
        "%,.2f|\\d{1,3}(\\.\\d{3})*,\\d\\d|de",
        "$%,.0f|\\$\\d{1,3}(,\\d{3})*|en",
        "%.1f %%|\\d+,\\d %|de",
        "-%.1f|-\\d+\\.\\d|en"
      })
  void numbersAreSpelledAsTheFileSpelledThem(String format, String pattern, String language)
      throws IOException {
    Path file =
        table(
            "x;y",
            200,
            row ->
                String.format(Locale.forLanguageTag(language), format, 3.3 + row * 41.37)
                    + ";"
                    + (row % 2 == 0 ? "a" : "b"));
    Data data = load(file, TABLE);
    assertThat(data.preprocessing().kinds().get(0)).isEqualTo("number");
    assertThat(redrawn(data).stream().skip(1).map(line -> line.split(";", -1)[0].replace("\"", "")))
        .allMatch(cell -> cell.matches(pattern));
    assertThat(cells(later(trainedOn(file, TABLE), folder.resolve("out.csv"))))
        .isDeepEqualTo(cells(data));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uuuu-MM-dd",
        "dd.MM.uuuu",
        "M/d/uuuu",
        "dd/MM/uu",
        "d MMM uuuu",
        "MMM d, uuuu",
        "uuuuMMdd",
        "uuuu-MM",
        "uuuu-MM-dd HH:mm:ss",
        "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'",
        "M/d/uuuu h:mm a",
        "HH:mm"
      })
  void datesKeepTheirOrderAndTheirFormat(String pattern) throws IOException {
    Data data =
        load(
            table("when;y", 120, row -> date(row, pattern) + ";" + (row % 2 == 0 ? "a" : "b")),
            TABLE,
            "bins=256");
    assertThat(data.preprocessing().kinds().get(0)).isEqualTo("date");
    if (pattern.contains("u")) {
      assertThat(data.preprocessing().alphabets().get(0))
          .isEqualTo(IntStream.range(0, 120).mapToObj(row -> date(row, pattern)).toList());
    }
    assertThat(redrawn(data).get(8).replace("\"", "")).isEqualTo(date(7, pattern) + ";b");
  }

  @Test
  void dayAndMonthThatCouldBeEitherAreAsked() {
    Path file = table("when,y", 12, row -> "%d/%d/2020,a".formatted(row + 1, 12 - row));
    assertRefused(
        () -> load(file, TABLE), "`data.date-format=d/M/yyyy`", "`data.date-format=M/d/yyyy`");
    assertThat(load(file, TABLE, "date-format=d/M/yyyy").preprocessing().alphabets().get(0).get(0))
        .isEqualTo("12/1/2020");
    assertThat(load(file, TABLE, "date-format=M/d/yyyy").preprocessing().alphabets().get(0).get(0))
        .isEqualTo("1/12/2020");
    assertRefused(() -> load(file, TABLE, "date-format=%d/%m/%Y"), "d/M/yyyy");
  }

  @Test
  void aLaterFileMayHaveAnotherDialect() throws IOException {
    Path file =
        table(
            "x,when,town",
            60,
            row ->
                "%d.5,%s,%s"
                    .formatted(row, date(row, "uuuu-MM-dd"), row % 2 == 0 ? "Köln" : "Bonn"));
    float[][] expected = cells(load(file, TABLE));
    Model model = trainedOn(file, TABLE);
    Path german =
        table(
            "town;x;when",
            60,
            row ->
                "%s;%d,5;%s"
                    .formatted(row % 2 == 0 ? "KO\u0308LN" : "bonn", row, date(row, "dd.MM.uuuu")));
    Data data = loader.forModelWithMissing(model, settings(german));
    assertThat(cells(data)).isDeepEqualTo(expected);
    assertThat(written(writer -> writer.writeFilled(data, data::copyValues)).get(2))
        .isEqualTo("1.5," + date(1, "uuuu-MM-dd") + ",bonn");
    assertThat(Preprocessing.of(model).prepare(List.of(1.5, date(1, "uuuu-MM-dd"), "Bonn")))
        .isEqualTo(expected[1]);
  }

  @Test
  void whatTheModelNeverSawIsAGapThatIsNotOverwritten() throws IOException {
    Model model =
        trainedOn(
            table("x,town", 60, row -> row % 30 + "," + (row % 2 == 0 ? "Köln" : "Bonn")),
            TABLE,
            "bins=3");
    Data data = loader.forModelWithMissing(model, settings(csv("x,town\n,Ulm\n900,Bonn\n")));
    assertThat(warnings)
        .hasSize(2)
        .anyMatch(warning -> warning.contains("never saw 'Ulm'"))
        .anyMatch(warning -> warning.contains("'900'") && warning.contains("far outside"));
    assertThat(cells(data)[0]).containsOnly(Float.NaN);
    // The likeliest bin is the first, but the median lies in the middle of the second.
    float[] filled = {0.4f, 0.2f, 0.4f, 1, 0};
    assertThat(
            written(
                writer ->
                    writer.writeFilled(
                        data, (row, into) -> System.arraycopy(filled, 0, into, 0, 5))))
        .satisfies(
            lines -> {
              assertThat(lines.get(1)).matches("1[45],Ulm");
              assertThat(lines.get(2)).isEqualTo("900,Bonn");
            });
  }

  @Test
  void idsFreeTextAndEmptyColumnsAreSetAside() {
    Path file =
        table(
            "no,code,x,nothing,remark,y",
            40,
            row ->
                "%d,K%x,%d,,said %d things,%s"
                    .formatted(100 + row, row * 7919, row % 5, row, row % 2 == 0 ? "a" : "b"));
    Data data = load(file, TABLE);
    assertThat(data.columnNames()).containsExactly("x", "y");
    assertThat(data.ids()).extracting(TextColumn::name).containsExactly("no", "code");
    assertThat(warnings)
        .hasSize(4)
        .anyMatch(warning -> warning.contains("'remark'") && warning.contains("free text"))
        .anyMatch(
            warning -> warning.contains("'nothing'") && warning.contains("missing in every row"));
    warnings.clear();
    assertThat(
            load(file, TABLE, "numbers=no", "id=code", "drop=nothing", "categories=remark")
                .columnNames())
        .containsExactly("no", "x", "remark", "y");
    assertThat(warnings).isEmpty();
    assertRefused(
        () -> load(csv("1,?\n0,1\n"), "weight-identity=0.8"), "1 missing cell", "leave it out");
    assertRefused(
        () -> load(csv("a,b,c\n1,?,0\n0,,1\n")), "column 2 ('b')", "whole column", "`data.drop`");
  }

  @Test
  void rareCategoriesArePooledAndSlipsAreTold() {
    Path file =
        table(
            "town,x",
            40,
            row ->
                (row < 3 ? "Ort" + row : row == 3 ? "bonn." : row % 2 == 0 ? "Köln" : "Bonn")
                    + ","
                    + (row == 9 ? "unknown" : row % 8));
    Data data = load(file, TABLE, "pool=2");
    assertThat(data.preprocessing().alphabets().get(0)).containsExactly("Bonn", "Köln", "(other)");
    assertThat(warnings)
        .anyMatch(warning -> warning.contains("'bonn.' as 'Bonn'"))
        .anyMatch(warning -> warning.contains("'unknown'"));
    assertThat(spelled(later(trainedOn(file, TABLE, "pool=2"), csv("town,x\nUlm,1\n")), " "))
        .containsExactly("(other) 1");
  }

  @Test
  void samplesGetGapsInTheColumnsThatHadThemTogether() throws IOException {
    Data data =
        load(table("a,b,c", 200, row -> (row % 4 == 0 ? "NA,NA," : "x,y,") + row % 3), TABLE);
    List<String> lines =
        written(
            writer ->
                writer
                    .withGaps(1)
                    .writeSamples(
                        data.preprocessing(), 4000, (row, into) -> data.copyValues(1, into)));
    assertThat(Set.copyOf(lines)).containsExactlyInAnyOrder("a,b,c", "x,y,1", "NA,NA,1");
    assertThat(Collections.frequency(lines, "NA,NA,1")).isBetween(910, 1090);
  }

  @Test
  void aTargetEndsTheRowAndReturnsToItsPlace() throws IOException {
    Path file = csv("a,kind,b\n1,cat,0\n0,dog,1\n1,?,1\n");
    Data data = load(file, "target=kind");
    assertThat(Arrays.deepToString(cells(data)))
        .isEqualTo(Arrays.deepToString(rows("1 0 1 0; 0 1 0 1; 1 1 NaN NaN")));
    assertThat(data.preprocessing().unitNames()).containsExactly("a", "b", "kind=cat", "kind=dog");
    DataWriter.inTrainingLayout(folder.resolve("out.csv"))
        .writeFilled(data, (row, into) -> data.copyValues(1, into));
    assertThat(folder.resolve("out.csv")).hasContent("a,kind,b\n1,cat,0\n0,dog,1\n1,dog,1\n");
    Model model = trainedOn(file, "target=kind");
    assertThat(cells(later(model, csv("b,a\n0,1\n")))[0])
        .containsExactly(1, 0, Float.NaN, Float.NaN);
    assertThat(Floats.concat(cells(later(model, csv("kind,b,a\nDog.,0,1\nfox,0,0\n")))))
        .containsExactly(1, 0, 0, 1, 0, 0, Float.NaN, Float.NaN);
    assertThat(warnings).singleElement().asString().contains("'fox' in the target");
    assertThat(Preprocessing.of(model).prepareSome(Map.of("kind", "cat")))
        .containsExactly(Float.NaN, Float.NaN, 1, 0);
  }

  @Test
  void aTargetMayComeFromAFileOfLabels() {
    Data data =
        load(
            csv("1,0\n0,1\n0,1\n"),
            "label-file=" + file("labels.txt", "7\n10\n7\n"),
            "target=label",
            "distinct");
    assertThat(data.preprocessing().classes()).containsExactly("7", "10");
    assertThat(cells(data)).isDeepEqualTo(rows("1 0 1 0; 0 1 0 1; 0 1 1 0"));
  }

  @Test
  void aTargetThatHasNoClassesIsRefused() {
    assertRefused(() -> load(csv("a,y\n1,cat\n0,cat\n"), "target=y"), "only one class, 'cat'");
    assertRefused(
        () -> load(table("a,y", 50, row -> row % 2 + "," + row + ".5"), "target=y"),
        "50 different cells",
        "impute");
    assertRefused(() -> load(csv("1,0\n0,1\n"), "target=label"), "no labels", "`data.label-file`");
  }

  @ParameterizedTest
  @ValueSource(strings = {"K%d", "Bonn", "2020-01-1%d"})
  void aRowOfTotalsIsAWarning(String first) {
    load(
        table(
            "a,x",
            21,
            row ->
                row == 20
                    ? "Total,90"
                    : first.formatted(first.startsWith("K") ? row : row % 10) + "," + row % 10),
        TABLE);
    assertThat(warnings).anyMatch(warning -> warning.contains("the last row is named 'Total'"));
  }

  @Test
  void aNameThatMerelyEndsInIdIsNoId() {
    Data data =
        load(
            table("userId,paid,x", 20, row -> "%d,%d,a".formatted(7 + row * 31, 5 + row * 17)),
            TABLE);
    assertThat(data.columnNames()).containsExactly("paid", "x");
  }

  @Test
  void wholeNumbersThatADoubleCannotTellApartAreCategories() {
    Data data = load(csv("k,x\n1152921504606846977,a\n1152921504606846978,b\n"), "visible=table");
    assertThat(data.preprocessing().alphabets().get(0))
        .containsExactly("1152921504606846977", "1152921504606846978");
  }
}
