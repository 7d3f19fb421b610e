package io.leancd.cli.internal;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.core.ModelFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a raw table to filled gaps, predictions and synthetic rows. */
class TablesTest {
  @TempDir static Path folder;
  private static Path table;
  private static Path run;

  /**
   * Pupils are young and earn nothing; the old retire. One cell in twenty of the pay is missing.
   */
  @BeforeAll
  static void train() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("name;age;job;pay;retired;town"));
    for (int row = 0; row < 400; row++) {
      int group = random.nextInt(3);
      String pay = group == 1 ? 2000 + random.nextInt(900) + ",50" : "0,00";
      lines.add(
          "p%d;%d;%s;%s;%s;%s"
              .formatted(
                  row,
                  6 + 30 * group + random.nextInt(12),
                  group == 0 ? "Schüler" : group == 1 ? "Bäcker" : "keiner",
                  row % 20 == 0 ? "" : pay,
                  group == 2 ? "yes" : "no",
                  row % 2 == 0 ? "=Köln" : "Bonn"));
    }
    table = Files.write(folder.resolve("people.csv"), lines);
    run = folder.resolve("run");
    Outcome trained =
        predictingRetired("--hidden", 8, "--trainer", "renewed", "--out", run).succeeded();
    assertThat(trained.err()).contains("Numbers (--numbers): age", "20 missing cells");
    assertThat(run.resolve("report.html")).exists();
  }

  private static List<List<String>> output(String separator, Object... args) throws IOException {
    Path out = folder.resolve("out.csv");
    lcd(Stream.concat(Arrays.stream(args), Stream.of("--out", out)).toArray()).succeeded();
    return Files.readAllLines(out).stream()
        .map(line -> List.of(line.split(separator, -1)))
        .toList();
  }

  private static Outcome predictingRetired(Object... more) {
    return lcd(
        Stream.concat(
                Stream.of(
                    "train",
                    "--data",
                    table,
                    "--visible",
                    "table",
                    "--id",
                    "name",
                    "--target",
                    "retired"),
                Arrays.stream(more))
            .toArray());
  }

  private static Path later(String text) throws IOException {
    return Files.writeString(folder.resolve("later.csv"), text);
  }

  @Test
  void predictWritesClassesAndReportsItsError() throws IOException {
    JsonNode result =
        lcd("predict", run, "--data", table, "--out", folder.resolve("p.csv"), "--json").json();
    assertThat(result.get("labelled_rows").asInt()).isEqualTo(400);
    assertThat(result.get("error").asDouble()).isZero();
    assertThat(result.get("auc").asDouble()).isEqualTo(1);
    List<List<String>> rows =
        output(
            ",", "predict", run, "--data", later("age,job,pay,town\n70,,,Bonn\n9,Schüler,0,Ulm\n"));
    assertThat(rows.get(0)).containsExactly("prediction", "probability_no", "probability_yes");
    assertThat(rows).extracting(row -> row.get(0)).containsExactly("prediction", "yes", "no");
  }

  @Test
  void imputeFillsAnyColumnAsTheFileSpellsIt() throws IOException {
    List<List<String>> rows =
        output(
            ";",
            "impute",
            run,
            "--data",
            later("name;age;job;pay;retired;town\nx;40;Bäcker;;;Bonn\ny;7;;0,00;no;Bonn\n"));
    assertThat(String.join(";", rows.get(1))).matches("x;40;Bäcker;2\\d{3},[05]0;no;Bonn");
    assertThat(rows.get(2)).containsExactly("y", "7", "Schüler", "0,00", "no", "Bonn");
  }

  @Test
  void samplesKeepWhatIsGivenAndFollowIt() throws IOException {
    List<List<String>> rows =
        output(
            ";", "sample", run, "--count", 400, "--given", "age=71", "--given", "6==Köln",
            "--gaps");
    assertThat(rows.get(0)).containsExactly("name", "age", "job", "pay", "retired", "town");
    assertThat(rows.subList(1, 401))
        .allMatch(row -> row.get(1).equals("71") && row.get(5).equals("'=Köln"));
    assertThat(rows.stream().filter(row -> row.get(4).equals("yes")).count()).isGreaterThan(360);
    assertThat(rows.stream().filter(row -> row.get(3).isEmpty()).count()).isBetween(8L, 35L);
    Path out = folder.resolve("refused.csv");
    lcd("sample", run, "--given", "aeg=3", "--out", out).refused("no column 'aeg'", "age");
    lcd("sample", run, "--given", "age=700", "--out", out).refused("far outside");
    lcd("sample", run, "--given", "job=Koch", "--out", out).refused("'Koch'", "Schüler");
  }

  @Test
  void heldNumbersStayAsTheyAre() throws IOException {
    assertThat(
            output(
                ";",
                "sample",
                run,
                "--count",
                3,
                "--data",
                later("age,job,pay,town\n41,,,\n8,,,\n"),
                "--hold",
                "age"))
        .extracting(row -> row.get(1))
        .containsExactly("age", "41", "8", "41");
  }

  @Test
  void scoreRanksARowAndNamesItsOddCell() throws IOException {
    List<List<String>> rows =
        output(
            ",",
            "score",
            run,
            "--percentile",
            "--odd-cells",
            "--data",
            later("age,job,pay,retired,town\n70,keiner,0,yes,Bonn\n70,Schüler,0,yes,Bonn\n"));
    assertThat(rows.get(0)).containsExactly("retired", "odd_cells", "free_energy", "percentile");
    assertThat(rows.get(1).get(1)).isEmpty();
    assertThat(Double.parseDouble(rows.get(1).get(3))).isGreaterThan(20);
    assertThat(rows.get(2).get(1)).startsWith("job");
    assertThat(Double.parseDouble(rows.get(2).get(3))).isLessThan(2);
  }

  @Test
  void theOtherCommandsTakeATableToo() throws IOException {
    assertThat(output(",", "transform", run, "--data", table)).hasSize(401);
    assertThat(lcd("evaluate", run, "--data", table, "--json").json().get("method").asText())
        .isEqualTo("exact");
    lcd("train", "--init", run, "--data", table, "--epochs", 1, "--out", folder.resolve("further"))
        .succeeded();
    lcd("train", run.resolve("config.yaml"), "--out", folder.resolve("again")).succeeded();
    assertThat(ModelFiles.load(folder.resolve("again/model.safetensors")).bottom())
        .isEqualTo(ModelFiles.load(run.resolve("model.safetensors")).bottom());
    assertThat(
            lcd("check", "--data", table, "--synthetic", table, "--set", "data.bins=200", "--json")
                .json()
                .get("warnings")
                .findValuesAsText("code"))
        .contains("copies");
  }

  @Test
  void aModelThatOnlyPredictsStillGetsItsReport() {
    Path out = folder.resolve("predictor");
    predictingRetired("--objective", "discriminative", "--epochs", 30, "--out", out).succeeded();
    assertThat(out.resolve("report.html")).content().contains("predicted wrongly in 0%");
    lcd(
            "train",
            "--data",
            table,
            "--visible",
            "table",
            "--target",
            "retired",
            "--trainer",
            "dbn",
            "--hidden",
            "4,2",
            "--out",
            folder.resolve("stack"))
        .refused("one hidden layer");
  }
}
