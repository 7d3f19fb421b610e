package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.use.Scratch.column;
import static io.leancd.cli.internal.use.Scratch.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Doubles;
import io.leancd.api.Rbm;
import io.leancd.core.ModelFiles;
import io.leancd.core.testing.Fixtures;
import io.leancd.datasets.NumericArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that show what a model has learnt. */
class InterpretingCommandsTest extends Commands {
  private Path family() throws IOException {
    Random random = new Random(1);
    return write(
        "family.fa",
        lines(
            400,
            row -> {
              char[] letters = new char[8];
              IntStream.range(0, 8)
                  .forEach(site -> letters[site] = "ACGU".charAt(random.nextInt(4)));
              letters[6] = "UGCA".charAt("ACGU".indexOf(letters[2]));
              return ">s" + row + "\n" + new String(letters);
            }));
  }

  @Test
  void pairedSitesComeFirstUnderTheAlignmentsNumbers() throws IOException {
    train(family(), "--sites 2-8 --hidden 6 --epochs 150 --trainer pcd --weight-decay 0.002")
        .succeeded();
    use("contacts", "--min-distance 4", "--data", family(), "--couplings", folder.resolve("j.csv"))
        .succeeded();
    assertThat(written()).hasSize(1 + 6).element(1).asString().startsWith("3,7,");
    List<String> couplings = Files.readAllLines(folder.resolve("j.csv"));
    double[] withA = numbers(couplings, "site3=A");
    assertThat(withA[column(couplings, "unit").indexOf("site7=U")]).isEqualTo(Doubles.max(withA));
    use("contacts", "--min-distance 7", "--data", family()).refused("--min-distance");
  }

  @Test
  void theReportHasLogosAndTheMap() throws IOException {
    train(family(), "").succeeded();
    lcd("", "report", run()).succeeded();
    assertThat(Files.readString(run().resolve("report.html")))
        .contains("zero-sum gauge", "Contact");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--hidden 3", "--hidden 4 --visible gaussian", "--visible table", "--target d"})
  void anExportIsImportedToTheSameModel(String options) throws IOException {
    train(
            write(
                "rows.csv",
                "a,b,c,d\n"
                    + lines(
                        30,
                        row ->
                            "%d,%d,%d,%d"
                                .formatted(row % 2, row / 2 % 2, row / 3 % 2, row / 4 % 2))),
            options)
        .succeeded();
    Path back = folder.resolve("back.safetensors");
    lcd("", "export", run(), "--out", folder.resolve("m.npz")).succeeded();
    lcd("", "import", folder.resolve("m.npz"), "--out", back).succeeded();
    assertThat(lcd("--json", "inspect", back).json().get("parameters_sha256"))
        .isNotNull()
        .isEqualTo(lcd("--json", "inspect", run()).json().get("parameters_sha256"));
    use("score", "", "--data", folder.resolve("rows.csv")).succeeded();
    List<String> scores = written();
    lcd("", "score", back, "--data", folder.resolve("rows.csv"), "--out", folder.resolve("out.csv"))
        .succeeded();
    assertThat(written()).isEqualTo(scores);
    lcd("", "import", folder.resolve("m.npz"), "--out", back).succeeded();
  }

  @Test
  void aGivenNumberIsASite() throws IOException {
    train(family(), "--sites 3-8").succeeded();
    use("sample", "--given 5=G --steps 2").succeeded();
    assertThat(column(written(), "site5")).containsOnly("G");
    use("sample", "--given 2=G").refused("no site 2");
  }

  @Test
  void aTargetStaysInItsOwnColumn() throws IOException {
    Path rows =
        write(
            "rows.csv",
            "place,kind,a,b\n"
                + lines(
                    20,
                    row -> "p%d,k%d,%d,%d".formatted(row % 3, row % 2, row / 2 % 2, row / 4 % 2)));
    train(rows, "--label place --target kind").succeeded();
    use("sample", "--like-training --steps 2").succeeded();
    assertThat(column(written(), "place")).containsOnly("synthetic");
    assertThat(column(written(), "kind")).containsOnly("k0", "k1");
    use("reconstruct", "", "--data", rows).succeeded();
    assertThat(List.of("place", "kind"))
        .allSatisfy(
            name ->
                assertThat(column(written(), name))
                    .isEqualTo(column(Files.readAllLines(rows), name)));
  }

  @Test
  void rowsAndTheirFeaturesHaveTheSameReconstruction() throws IOException {
    train(family(), "--epochs 20").succeeded();
    Path features = folder.resolve("features.csv");
    lcd("", "transform", run(), "--data", family(), "--out", features).succeeded();
    use("reconstruct", "--states", "--data", family()).succeeded();
    List<String> ofRows = written();
    use("reconstruct", "--states", "--features", features).succeeded();
    assertThat(written()).hasSize(401).isEqualTo(ofRows);
    use("reconstruct", "", "--features", write("two.csv", "h1,h2\n0,1\n")).refused("two.csv", "3");
    use("reconstruct", "").refused("--features");
  }

  @Test
  void aPottsModelInHdf5IsImportedSiteBySite() {
    Path file = Fixtures.realData("formats/Blume_model.h5");
    Path out = folder.resolve("m.safetensors");
    lcd("--categories 3", "import", file, "--out", out).succeeded();
    Rbm rbm = ModelFiles.load(out).bottom();
    assertThat(rbm.visible().categories()).hasSize(51).containsOnly(3);
    // The file's axes are state, site and hidden unit.
    assertThat(rbm.weight(3 * 7 + 2, 5))
        .isEqualTo(
            (float)
                NumericArray.read(file, "update_5000000/weight_matrix")
                    .values()[(2 * 51 + 7) * 250 + 5]);
  }
}
