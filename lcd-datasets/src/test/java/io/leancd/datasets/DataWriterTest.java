package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Model;
import io.leancd.api.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
    assertThat(
            javax.imageio.ImageIO.read(out.toFile()).getRaster().getPixels(0, 1, 7, 1, new int[7]))
        .containsExactly(0, 0, 255, 0, 0, 255, 0);
    assertRefused(
        () ->
            DataWriter.to(out)
                .writeSamples(Preprocessing.of(model(Units.binary(3))), 1, constant(0)),
        "--image");
  }
}
