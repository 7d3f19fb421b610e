package io.leancd.cli.internal.use;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.cli.internal.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A weighted row counts as its copies would. */
class WeightedRowsTest extends Commands {
  /** The table with each row as often as its last cell says, and without that column. */
  private Path repeated(Path weighted) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String line : Files.readAllLines(weighted)) {
      int end = line.lastIndexOf(',');
      text.append(
          (line.substring(0, end) + "\n")
              .repeat(text.isEmpty() ? 1 : Integer.parseInt(line.substring(end + 1))));
    }
    return write("repeated.csv", text.toString());
  }

  private double likelihood(Path data, String options) {
    return lcd(options, "evaluate", run(), "--data", data, "--json")
        .json()
        .get("log_likelihood")
        .asDouble();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 100})
  @Tag("slow")
  void oneHeavyRowIsNineTenthsOfTheSamples(int batch) throws IOException {
    // The biases must be learnt, and a small batch needs a rate that is as much smaller.
    train(
            sample("weights-heavy.csv"),
            "--weight-column n --epochs 5 --set init.visible-bias=zero --batch %d --rate %s"
                .formatted(batch, 0.002 * batch))
        .succeeded();
    Path samples = run().resolve("samples.csv");
    lcd("--count 2000 --steps 50", "sample", run(), "--out", samples).succeeded();
    List<String> rows = Files.readAllLines(samples);
    assertThat(rows.stream().filter(row -> row.startsWith("1")).count() / 2000.0)
        .isCloseTo(0.9, within(0.03));
    assertThat(rows.stream().filter(row -> row.endsWith("1")).count() / 2000.0)
        .isCloseTo(0.9, within(0.03));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "--visible categorical",
        "--validation-fraction 0.2",
        "--trainer dbn --hidden 3,2",
        "--trainer dbm --hidden 3,2",
        "--step-size line-search"
      })
  void countsGiveTheBitsOfRepeatedRows(String options) throws IOException {
    Path counts =
        write(
            "counts.csv",
            "a,b,c,n\n"
                + lines(
                    8,
                    row ->
                        "%d,%d,%d,%d"
                            .formatted(row & 1, row >> 1 & 1, row >> 2, 1 + row * row * row)));
    train(counts, options + " --weight-column n").succeeded();
    String weighted = Fixtures.bits(run());
    train(repeated(counts), options).succeeded();
    assertThat(weighted).isEqualTo(Fixtures.bits(run()));
  }

  @Test
  void countsWithALongTailReachTheLikelihoodOfRepeatedRows() throws IOException {
    Path counts = sample("weights-counts.csv");
    Path repeated = repeated(counts);
    train(repeated, "--hidden 16").succeeded();
    double expected = likelihood(repeated, "");
    train(counts, "--hidden 16 --weight-column n").succeeded();

    assertThat(likelihood(repeated, "")).isEqualTo(expected);
    assertThat(likelihood(counts, "--weight-column n")).isCloseTo(expected, within(1e-9));
    assertThat(likelihood(counts, ""))
        .as("the model remembers the column")
        .isCloseTo(expected, within(1e-9));
    assertThat(likelihood(counts, "--drop n")).isLessThan(expected - 1);
  }

  @Test
  void standardisingWeighsTheRows() throws IOException {
    train(write("t.csv", "x,y,n\n0,1,9\n10,2,1\n"), "--visible gaussian --weight-column n")
        .succeeded();
    // Nine zeros and a ten have mean 1 and deviation 3.
    assertThat(preprocessing().restore(new float[] {0, 0})[0]).isCloseTo(1, within(1e-6f));
    assertThat(preprocessing().restore(new float[] {1, 0})[0]).isCloseTo(4, within(1e-6f));
  }

  @Test
  void aReportSeesAHeavyRowAmongManyLightOnes() throws IOException {
    Path data =
        write(
            "t.csv",
            "a,b,c,d,e,f,g,h,i,j,k,l,m,n\n1,1,1,1,1,1,1,1,1,1,1,1,1,90000\n"
                + lines(
                    8000,
                    row ->
                        String.join(
                                ",", Integer.toBinaryString(row | 1 << 13).substring(1).split(""))
                            + ",1"));
    train(data, "--weight-column n --epochs 1").succeeded();
    assertThat(warnings(lcd("", "report", run())))
        .noneMatch(warning -> warning.contains("exact copies"));
  }

  @Test
  void optionsThatPassOverWeightsSaySo() throws IOException {
    Path data = write("t.csv", "a,b,n\n1,0,5\n1,0,7\n0,1,1\n");
    assertWarned(train(data, "--weight-column n --distinct"), "--distinct", "loses");
    assertWarned(train(data, "--weight-column n --weight-identity 1"), "whatever its weight");
  }

  @Test
  void oneDrawForAHeavyRowIsAWarningWithARemedy() throws IOException {
    Path data = write("t.csv", "a,b,n\n0.5,0.5,1000\n0,1,1\n1,0,1\n");
    assertWarned(train(data, "--weight-column n --binarize sample"), "one draw", "--scale");
    train(data, "--weight-column n --scale").succeeded();
    // Two fair coins.
    assertThat(likelihood(write("all.csv", "a,b\n0,0\n0,1\n1,0\n1,1\n"), ""))
        .isCloseTo(Math.log(0.25), within(0.05));
  }

  @Test
  void evaluateWeighsAsTrainingDidOrSaysThatItCannot() throws IOException {
    String rows = "x,u,9\ny,v,2\nstrange,v,0\nx,v,1\n";
    Path counts = write("t.csv", "a,b,n\n" + rows);
    train(counts, "--weight-column n --visible categorical").succeeded();
    double expected = likelihood(repeated(counts), "--header");

    assertThat(likelihood(counts, "")).isCloseTo(expected, within(1e-9));
    assertThat(likelihood(counts, "--columns a,b")).isCloseTo(expected, within(1e-9));
    Path renamed = write("renamed.csv", "a,b,N\nx,u,9\ny,v,2\n");
    assertWarned(lcd("", "evaluate", run(), "--data", renamed), "'n'", "count alike");
  }

  @Test
  void scoreKeepsRowsOfWeightZero() throws IOException {
    Path counts = write("t.csv", "a,b,n\n1,0,5\n1,1,0\n0,1,1\n");
    train(counts, "--weight-column n").succeeded();
    Path scores = run().resolve("scores.csv");
    lcd("", "score", run(), "--data", counts, "--out", scores).succeeded();
    assertThat(Files.readAllLines(scores)).hasSize(1 + 3);
  }

  @Test
  void evaluateWeighsByIdentity() throws IOException {
    Path distinct = write("distinct.csv", "a,b\n1,0\n0,1\n");
    Path crowded = write("crowded.csv", "a,b\n1,0\n1,0\n1,0\n0,1\n");
    train(crowded, "").succeeded();
    assertThat(likelihood(crowded, "--weight-identity 1"))
        .isCloseTo(likelihood(distinct, ""), within(1e-9));
  }
}
