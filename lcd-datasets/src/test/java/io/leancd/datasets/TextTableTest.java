package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as people, spreadsheets, pandas, NumPy and R save them. */
class TextTableTest extends Fixture {
  private static final String CLEAN = "a,b,c\n0.5,1,0\n-2.25,0,1\n1200.5,1,1\n";
  private static final float[][] CELLS = rows(".5 1 0; -2.25 0 1; 1200.5 1 1");

  static Stream<Arguments> savedForms() {
    return Stream.of(
        arguments("byte-order mark", "\uFEFF" + CLEAN),
        arguments("CRLF", CLEAN.replace("\n", "\r\n")),
        arguments("CR", CLEAN.replace("\n", "\r")),
        arguments("no final newline", CLEAN.strip()),
        arguments("tabs", CLEAN.replace(',', '\t')),
        arguments("bars", CLEAN.replace(',', '|')),
        arguments("aligned with spaces", CLEAN.replace(",", "   ").indent(2)),
        arguments("space after commas", CLEAN.replace(",", ", ")),
        arguments("decimal commas", CLEAN.replace(',', ';').replace('.', ',')),
        arguments("quoted decimal commas", CLEAN.replaceAll("(-?\\d+)\\.(\\d+)", "\"$1,$2\"")),
        arguments("thousands commas", CLEAN.replace("1200.5", "\"1,200.5\"")),
        arguments(
            "thousands points", CLEAN.replace(',', ';').replace('.', ',').replace("1200", "1.200")),
        arguments("quotes", CLEAN.replaceAll("[^,\n]+", "\"$0\"")),
        arguments("blank rows", "\n" + CLEAN.replace("\n", "\n \n")),
        arguments("rows of separators", CLEAN + ",,\n,,\n"),
        arguments("title", "Survey of May\n\n" + CLEAN),
        arguments("padded title", "Survey,,\nExported,2024-05-01,\n,,\n" + CLEAN),
        arguments("title with a time", "2024-05-01 12:30\n" + CLEAN),
        arguments("sep line", "sep=;\n" + CLEAN.replace(',', ';')),
        arguments("comments", "# made by hand\n" + CLEAN + "# end\n"),
        arguments("TRUE and FALSE", "a,b,c\n0.5,TRUE,False\n-2.25,FALSE,True\n1200.5,TRUE,True\n"),
        arguments(
            "exponents and a minus sign",
            CLEAN.replace("0.5,1,0", "5e-1,1.0,0.0").replace("-2", "\u22122")),
        arguments("trailing separator", CLEAN.replace("\n", ",\n")),
        arguments("empty first column", CLEAN.replaceAll("(?m)^", ",")),
        arguments("pandas' index", ",a,b,c\n0,0.5,1,0\n1,-2.25,0,1\n2,1200.5,1,1\n"),
        arguments(
            "pandas' index twice",
            ",Unnamed: 0,a,b,c\n0,0,0.5,1,0\n1,1,-2.25,0,1\n2,2,1200.5,1,1\n"),
        arguments(
            "R's row names",
            "\"a\" \"b\" \"c\"\n\"1\" 0.5 1 0\n\"2\" -2.25 0 1\n\"3\" 1200.5 1 1\n"),
        arguments("NumPy's header", "# " + CLEAN),
        arguments("NumPy's header and spaces", "# " + CLEAN.replace(',', ' ')));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedForms")
  void givesTheCleanFilesRowsAndNames(String form, String text) {
    Data data = load(csv(text), "visible=gaussian", "standardize=false");
    assertThat(cells(data)).isDeepEqualTo(CELLS);
    assertThat(data.columnNames()).containsExactly("a", "b", "c");
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,0,1\n0,1,1\n",
        "TRUE,FALSE,TRUE\nFALSE,TRUE,TRUE\n",
        "0,1,2\n1,0,1\n0,1,1\n",
        ",0,1,2\n0,1,0,1\n1,0,1,1\n",
        "yes,no,NA\n1,0,1\n0,1,1\n",
        "A title\n1,0,1\n0,1,1\n"
      })
  void theFirstLineIsToldFromTheRows(String text) {
    assertThat(cells(load(csv(text)))).isDeepEqualTo(rows("1 0 1; 0 1 1"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0,1,2\n3,1,4\n1,5,9\n2,6,5\n",
        "400,415,420\n3,1,4\n1,5,9\n2,6,5\n",
        "2019,2020,2021\n3000,1000,4000\n1000,5000,9500\n2000,6000,5000\n"
      })
  void aFirstLineInDoubtIsPointedOut(String text) {
    assertThat(raw(csv(text))).hasDimensions(4, 3);
    assertThat(warnings).singleElement().asString().contains("line 1", "`data.header=true`");
    warnings.clear();
    assertThat(raw(csv(text), "header")).hasDimensions(3, 3);
    assertThat(raw(csv(text), "header=false")).hasDimensions(4, 3);
    assertThat(warnings).isEmpty();
  }

  @Test
  void theIndexOfASeriesIsNotModelled() {
    assertThat(raw(csv(",a\n0,5\n1,7\n"))).isDeepEqualTo(rows("5; 7"));
  }

  @Test
  void aFileShorterThanAByteOrderMarkReads() {
    assertThat(raw(csv("1,0"))).isDeepEqualTo(rows("1 0"));
  }

  @Test
  void aMarkThatCouldBeEitherIsAskedFor() {
    Path file = csv("a;b\n1.234;5\n2.500;6\n");
    assertRefused(() -> raw(file), "line 2", "'1.234'", "`data.decimal=comma`");
    assertThat(raw(file, "decimal=comma")).isDeepEqualTo(rows("1234 5; 2500 6"));
    assertThat(raw(file, "decimal=point")).isDeepEqualTo(rows("1.234 5; 2.5 6"));
    assertRefused(
        () -> raw(csv("1;0\n".repeat(150) + "1,234;0\n")),
        "line 151, column 1",
        "`data.decimal=comma`");
  }

  @Test
  void oneColumnMayHaveDecimalCommas() {
    Path file = csv("x\n0,5\n1\n2\n3\n4\n");
    assertRefused(() -> raw(file), "line 2", "`data.decimal=comma`");
    assertThat(raw(file, "decimal=comma")).isDeepEqualTo(rows(".5; 1; 2; 3; 4"));
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("a,b\n0,1\n1,#DIV/0!\n0,0\n", "line 3, column 2 ('b'): '#DIV/0!'"),
        arguments("a\nmany\n1\n0\n1\n", "line 2, column 1 ('a'): 'many'"),
        arguments("x,1,0\n0,1,1\n0,0,1\n", "line 1, column 1: 'x'"),
        arguments("a,b,c\n0,1,1\n1,0,1\n0,1,0\n1,1,0\n1,", "line 6 has 2 cells"),
        arguments("a,b,c\n0,1,1\n1,0,1,1\n0,1,0\n1,1,0\n", "line 3 has 4 cells"),
        arguments("a,b\n0,5%\n1,7%\n", "text, not numbers, in column 2 ('b')"),
        arguments("a,b\n5%,0\n7%,1\n", "text, not numbers, in column 1 ('a')"),
        arguments("a,b,c\n", "no rows"),
        arguments(" \n", "empty"),
        arguments("\211HDF\r\n\032\n\0\0", "known format"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultIsNamedAndLocated(String text, String phrase) {
    assertRefused(() -> raw(csv(text)), "table.csv", phrase);
  }

  @Test
  void aStrayQuoteDoesNotSwallowRows() {
    assertRefused(
        () -> load(csv("a,b,kind\n0,1,cat\n1,0,\"dog\n1,1,cat\n"), "label=kind"),
        "line 3",
        "quote");
    assertThat(labels(load(csv("a,b,kind\n0,1,\"cat\nor dog\"\n1,0,dog\n"), "label=kind")))
        .containsExactly("cat\nor dog", "dog");
  }

  @Test
  void aCellPastTheLimitIsRefused() {
    String tooLong = "1".repeat((1 << 22) + 1);
    assertRefused(() -> load(csv("1,0\n0,\"" + tooLong)), "line 2", "4194304", "quote");
  }

  @Test
  void aLineMayBeLongerThanACell() {
    String name = "x".repeat(3 << 20);
    assertThat(cells(load(csv(name + "," + name + "y\n1,0\n")))).isDeepEqualTo(rows("1 0"));
  }

  @Test
  void timesAreNotTakenForLibsvm() {
    assertThat(cells(load(csv("1,0,2024-01-05 12:30\n0,1,2024-01-06 13:45\n"), "drop=last")))
        .isDeepEqualTo(rows("1 0; 0 1"));
  }

  @Test
  void skippedLinesAreAnnounced() {
    load(csv("Title\na,b\n0,1\n,\n# 1,1\n1,0\n"));
    assertThat(String.join("\n", notes)).contains("title above line 2", "1 comment");
    assertThat(warnings).singleElement().asString().contains("1 row of empty cells");
  }

  @Test
  void otherEncodingsNeedAMarkOrAName() {
    String text = "größe,b\n0,1\n1,0\n";
    Path latin = file("latin.csv", text.getBytes(StandardCharsets.ISO_8859_1));
    assertRefused(() -> load(latin), "line 1", "`data.encoding=windows-1252`");
    assertThat(load(latin, "encoding=windows-1252").columnNames()).containsExactly("größe", "b");
    assertThat(
            load(file("wide.csv", ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE)))
                .columnNames())
        .containsExactly("größe", "b");
  }

  @Test
  void skipAndSeparatorOverrideTheGuesses() {
    assertThat(raw(csv("1 2 3\n4:5\n6:7\n"), "format=csv", "skip=1", "separator=:"))
        .isDeepEqualTo(rows("4 5; 6 7"));
  }

  @Test
  void aSampleMayBeAColumn() {
    Data data = load(csv("gene,s1,s2,s3\ng1,0,1,1\ng2,1,0,1\n"), "samples=columns");
    assertThat(cells(data)).isDeepEqualTo(rows("0 1; 1 0; 1 1"));
    assertThat(data.columnNames()).containsExactly("g1", "g2");
    assertThat(ids(data)).containsExactly("s1", "s2", "s3");
  }

  @Test
  void inspectingCountsMissingCellsAndNamesTextColumns() {
    assertThat(loader.inspect(settings(csv("a,b,kind\n0,?,x\n-1.5,4,x\n"))))
        .containsAllEntriesOf(
            Map.of(
                "rows",
                2,
                "columns",
                3,
                "min",
                -1.5,
                "max",
                4L,
                "sum",
                2.5,
                "density",
                2 / 3.0,
                "missing",
                1L,
                "text_columns",
                "3 ('kind')"));
  }
}
