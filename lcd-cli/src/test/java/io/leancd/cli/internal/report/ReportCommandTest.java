package io.leancd.cli.internal.report;

import static io.leancd.cli.internal.Fixtures.contents;
import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCommandTest {
  @TempDir Path folder;

  private Path train(Path data, String name, Object... more) {
    Path out = folder.resolve(name);
    lcd(Stream.concat(
                Stream.of(
                    "train",
                    "--data",
                    data,
                    "--out",
                    out,
                    "--hidden",
                    4,
                    "--epochs",
                    2,
                    "--set",
                    "report.samples=20"),
                Arrays.stream(more))
            .toArray())
        .succeeded();
    return out;
  }

  private static String report(Path run) throws IOException {
    return Files.readString(run.resolve("report.html"));
  }

  @Test
  void tableGetsNoRealRowsAndKeepsItsNamesAsText() throws IOException {
    Path data =
        Files.writeString(folder.resolve("t.csv"), "<i>a,b,c\n" + "1,1,0\n0,0,1\n".repeat(10));
    assertThat(report(train(data, "a&b")))
        .contains(
            "LCD run a&amp;b",
            "<th>&lt;i&gt;a</th>",
            "Learning curves",
            "Pair correlations",
            "nearest training row",
            "Work saved",
            "<td>seed</td><td>1</td>")
        .doesNotContain("<i>", "<img");
  }

  @Test
  void imagesGetFiltersAndSamplesBesideRealRows() throws IOException {
    assertThat(
            report(
                train(
                    Fixtures.twoPatterns(folder),
                    "run",
                    "--set",
                    "data.image=2x3",
                    "--visible",
                    "gaussian")))
        .contains(
            "<img alt=\"4 of 4 hidden units",
            "<img alt=\"Samples",
            "<img alt=\"Training rows",
            "Euclidean");
  }

  @Test
  void categoriesGetFrequenciesAndTheStrongestColumnsByName() throws IOException {
    Path data =
        Files.writeString(
            folder.resolve("t.csv"),
            "shape,colour\n" + "round,red\nflat,green\nflat,blue\n".repeat(10));
    assertThat(report(train(data, "run", "--visible", "categorical")))
        .contains("Site frequencies", "Pair frequencies", "<td>h4</td>", "colour=", "shape=");
  }

  @Test
  void sequencesAreShownAsLinesAndTheirSitesNumbered() throws IOException {
    Path data =
        Files.writeString(
            folder.resolve("t.fasta"),
            (">a\n" + "ACGU-".repeat(6) + "\n>b\n" + "UGCAA".repeat(6) + "\n").repeat(5));
    assertThat(report(train(data, "run")))
        .containsPattern("<pre>([ACGU-]{30}\n){11}[ACGU-]{30}</pre>")
        .contains(
            "30 categorical columns (150 states",
            ">30</text>",
            "Contact map",
            "h4: importance",
            "class=\"letter\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,0,1", "0.5,0.25,1", "1\n0"})
  void oneRowOrColumnIsEnough(String row) throws IOException {
    Path data = Files.writeString(folder.resolve("t.csv"), row + "\n");
    assertThat(report(train(data, "run"))).contains("Free energy").doesNotContain("NaN</", ">NaN");
  }

  @Test
  void theCommandWritesWhatTrainingWrote() throws IOException {
    Path run = train(Fixtures.twoPatterns(folder), "run");
    String first = report(run);
    Files.delete(run.resolve("report.html"));
    lcd("report", run).succeeded();
    assertThat(report(run)).isEqualTo(first);
  }

  @Test
  void lostDataNeverCostTheFullReport() throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    Path run = train(data, "run");
    Path moved = Files.move(data, folder.resolve("moved.csv"));
    var before = contents(run);
    lcd("report", run).refused("patterns.csv", "--data");
    lcd("report", run, "--out", run.resolve("model.safetensors")).refused(".html");
    lcd("report", folder).refused("not a run's folder");
    assertThat(contents(run)).isEqualTo(before);

    lcd("report", run, "--out", folder.resolve("curves.html")).succeeded();
    assertThat(Files.readString(folder.resolve("curves.html")))
        .contains("Learning curves", "not at hand")
        .doesNotContain("<h2>Samples");
    lcd("report", run, "--data", moved, "--steps", 7).succeeded();
    assertThat(report(run)).contains("after 7 Gibbs steps");
  }

  @Test
  void failedReportLeavesTheModel() throws IOException {
    Path run = train(Fixtures.twoPatterns(folder), "run", "--set", "report=false");
    Files.createDirectories(run.resolve("report.html/in-the-way"));
    Outcome outcome =
        lcd("train", "--out", run, "--resume", "--epochs", 3, "--set", "report=true", "--json");
    assertThat(outcome.json().has("report")).isFalse();
    assertThat(outcome.err()).contains("The model is saved, but not its report");
    assertThat(lcd("inspect", run, "--json").json().at("/settings/epochs").asInt()).isEqualTo(3);
  }

  @Test
  void runsAreComparedWhereTheyDiffer() throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    Path page = folder.resolve("both.html");
    JsonNode result =
        lcd(
                "report",
                train(data, "one", "-k", 1),
                train(data, "two", "-k", 2),
                "--out",
                page,
                "--json")
            .json();
    assertThat(result.get("runs").findValuesAsText("run")).containsExactly("one", "two");
    assertThat(result.get("runs").findValuesAsText("rank")).containsExactly("1", "1");
    assertThat(result.get("verdict").asText())
        .contains("cannot be told apart", "training rows", "--validation");
    assertThat(Files.readString(page))
        .contains("<td>k</td><td>1</td><td>2</td>", "one, training", "two, training")
        .doesNotContain("<td>seed</td>");
  }
}
