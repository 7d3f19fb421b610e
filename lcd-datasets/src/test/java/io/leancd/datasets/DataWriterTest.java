package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.leancd.api.Model;
import io.leancd.api.Units;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataWriterTest extends Fixture {
  private static DataWriter.FloatRows constant(float... row) {
    return (index, into) -> System.arraycopy(row, 0, into, 0, row.length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.tsv.gz", "out.npy"})
  void samplesFeedBackWithNoOptions(String name) {
    Model model =
        trainedOn(csv("a,b,kind\n0,10,x\n8,30,y\n"), "binarize=threshold", "flip", "label=kind");
    DataWriter.to(folder.resolve(name)).writeSamples(Preprocessing.of(model), 2, constant(1, 0));
    assertThat(raw(folder.resolve(name))).isDeepEqualTo(rows("0 30; 0 30"));
    assertThat(cells(loader.forModel(model, settings(folder.resolve(name)))))
        .isDeepEqualTo(rows("1 0; 1 0"));
  }

  @Test
  void theTrainingLayoutGetsMadeUpIds() {
    Model model = trainedOn(csv("Real A 1 0\nReal B 0 1\n"));
    Path out = folder.resolve("out.hapt");
    DataWriter.inTrainingLayout(out).writeSamples(Preprocessing.of(model), 1, constant(1, 1));
    assertThat(out).hasContent("synthetic sample1 1 1");
    assertThat(cells(loader.forModel(model, settings(out)))).isDeepEqualTo(rows("1 1"));
  }

  @Test
  void fillingKeepsKnownCellsAndGuardsFormulas() {
    Model model = trainedOn(csv("name,a,b\np,0,0\nq,1,8\n"), "scale");
    Data input =
        loader.forModelWithMissing(model, settings(csv("b,name,a\n?,=1+1,0.12345678901230\n")));
    assertThat(cells(input)[0][1]).isNaN();
    Path out = folder.resolve("out.csv");
    DataWriter.to(out).writeFilled(input, constant(0, 0.25f));
    assertThat(out).hasContent("name,a,b\n'=1+1,0.12345678901230,2");
    assertThat(loader.forModel(model, settings(out)).ids().get(0).values()).containsExactly("=1+1");
  }

  static Stream<Arguments> texts() {
    return Stream.of(
        arguments("=SUM(A1)", "'=SUM(A1)"),
        arguments("+x", "'+x"),
        arguments("-2+3", "'-2+3"),
        arguments("@cmd", "'@cmd"),
        arguments("＝1", "'＝1"),
        arguments("'=1", "''=1"),
        arguments("a;=1", "\"a;=1\""),
        arguments("a\t=1", "\"a\t=1\""),
        arguments("# 5", "\"# 5\""),
        arguments("a \"b\"", "\"a \"\"b\"\"\""),
        arguments("-1", "-1"),
        arguments("-", "-"),
        arguments("007", "007"));
  }

  @ParameterizedTest
  @MethodSource("texts")
  void textStaysTextInASpreadsheetAndReadsBack(String text, String written) {
    Path out = folder.resolve("out.csv");
    DataWriter.to(out)
        .writeTable(
            1,
            List.of(new TextColumn("id", List.of(text))),
            List.of("=x"),
            (row, into) -> into[0] = 1);
    assertThat(out).usingCharset(StandardCharsets.UTF_8).hasContent("id,'=x\n" + written + ",1");
    Data data = load(out, "id=id");
    assertThat(ids(data)).containsExactly(text);
    assertThat(data.columnNames()).containsExactly("=x");
  }

  @Test
  void categoriesAreGuardedToo() {
    Model model = trainedOn(csv("a,b\n=1+1,x\ny,x\n"), "visible=categorical");
    Path out = folder.resolve("out.csv");
    DataWriter.to(out).writeSamples(Preprocessing.of(model), 1, constant(1, 0, 1));
    assertThat(out).hasContent("a,b\n'=1+1,x");
    assertThat(cells(later(model, out))).isDeepEqualTo(rows("1 0 1"));
  }

  @Test
  void theTrainingLayoutKeepsSeparatorMarkAndOrder() {
    Model model =
        trainedOn(csv("a;note;b;kind\n0,5;p;1;x\n2,5;q;3;y\n"), "scale", "drop=note", "label=kind");
    Path out = folder.resolve("out.csv");
    DataWriter.inTrainingLayout(out).writeSamples(Preprocessing.of(model), 1, constant(0.5f, 1));
    assertThat(out).hasContent("a;note;b;kind\n1,5;?;3;synthetic");
    assertThat(cells(later(model, out))).isDeepEqualTo(rows(".5 1"));
  }

  @Test
  void anEmptyIdKeepsItsPlaceBetweenSpaces() {
    Model model = trainedOn(csv("id a b\np 1 0\nq 0 1\n"));
    Data input = loader.forModelWithMissing(model, settings(csv("id,a,b\n,?,1\n")));
    Path out = folder.resolve("out.txt");
    DataWriter.inTrainingLayout(out).writeFilled(input, constant(1, 0));
    assertThat(out).hasContent("id a b\n\"\" 1 1");
  }

  @Test
  void filledCellsLoseTheirDialectButNotTheirValue() {
    Model model = trainedOn(csv("a,b,c\n0,0,0\n2000,1,1\n"), "scale");
    Data input = loader.forModelWithMissing(model, settings(csv("a;b;c\n1.234;0,1;NA\n")));
    DataWriter.to(folder.resolve("out.csv")).writeFilled(input, constant(0, 0, 1));
    assertThat(folder.resolve("out.csv")).hasContent("a,b,c\n1234,0.1,1");
  }

  @Test
  void featuresKeepIdsAndLabels() {
    Data input = load(csv("name,a,kind\np,1,cat\nq,0,dog\n"), "label=kind");
    DataWriter.to(folder.resolve("out.tsv")).writeFeatures(input, List.of("h1"), constant(0.1f));
    assertThat(folder.resolve("out.tsv")).hasContent("name\tkind\th1\np\tcat\t0.1\nq\tdog\t0.1");
  }

  @Test
  void arraysHaveTheBytesThatNumPyWrites() {
    Path out = folder.resolve("out.npy");
    DataWriter.to(out)
        .writeSamples(Preprocessing.of(model(Units.binary(3))), 2, constant(0, 0.25f, 1));
    assertThat(out).hasSameBinaryContentAs(fixture("written.npy"));
  }

  @Test
  void aFailedWriteLeavesTheOldFile() {
    Path out = file("out.csv", "old");
    Preprocessing plain = Preprocessing.of(model(Units.binary(1)));
    assertThatThrownBy(
            () ->
                DataWriter.to(out)
                    .writeSamples(
                        plain,
                        1,
                        (row, into) -> {
                          throw new CancellationException();
                        }))
        .isInstanceOf(CancellationException.class);
    assertThat(out).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void aFormatThatCannotHoldTheRowsIsRefused() {
    Preprocessing words =
        load(csv("aa,bb\nred,x\nblue,x\n"), "visible=categorical").preprocessing();
    assertRefused(() -> DataWriter.to(folder.resolve("out.xlsx")), ".csv");
    assertRefused(
        () -> DataWriter.to(folder.resolve("out.npy")).writeSamples(words, 1, constant(1, 0, 1)),
        "text");
    assertRefused(
        () -> DataWriter.to(folder.resolve("out.fasta")).writeSamples(words, 1, constant(1, 0, 1)),
        "letters");
  }

  @Test
  void picturesSpanTheTrainingRange() throws IOException {
    Data data = load(csv("0,10\n20,40\n"), "visible=gaussian", "standardize=false", "image=1x2");
    Path out = folder.resolve("out.png");
    DataWriter.to(out).writeSamples(data.preprocessing(), 1, constant(8, 50));
    assertThat(ImageIO.read(out.toFile()).getRaster().getPixels(1, 1, 2, 1, new int[2]))
        .containsExactly(51, 255);
  }

  @Test
  void sequencesKeepTheirNames() {
    Model model = trainedOn(file("a.fa", ">one\nAC\nG\n>two\nA.U\n"));
    Data input = loader.forModelWithMissing(model, settings(file("b.fa", ">x y\nAN?\n")));
    float[] filled = new float[15];
    filled[6] = 1;
    filled[14] = 1;
    DataWriter.to(folder.resolve("out.fasta")).writeFilled(input, constant(filled));
    DataWriter.to(folder.resolve("out.csv"))
        .writeScores(input, List.of("score"), (row, into) -> into[0] = -0.1);
    assertThat(folder.resolve("out.fasta")).hasContent(">x y\nAC-");
    assertThat(folder.resolve("out.csv")).hasContent("id,score\nx y,-0.1");
  }

  @Test
  void picturesLieInAGrid() throws IOException {
    Path out = folder.resolve("out.png");
    DataWriter.to(out)
        .writeSamples(Preprocessing.of(model(Units.binary(4))), 2, constant(0, 1, 0, 0));
    assertThat(ImageIO.read(out.toFile()).getRaster().getPixels(0, 1, 7, 1, new int[7]))
        .containsExactly(0, 0, 255, 0, 0, 255, 0);
    assertRefused(
        () ->
            DataWriter.to(out)
                .writeSamples(Preprocessing.of(model(Units.binary(3))), 1, constant(0)),
        "`data.image=HEIGHTxWIDTH`");
  }
}
