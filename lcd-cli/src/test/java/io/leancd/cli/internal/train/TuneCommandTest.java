package io.leancd.cli.internal.train;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuneCommandTest {
  @TempDir Path folder;

  private Object[] tune(Object... more) throws IOException {
    return Stream.concat(
            Stream.of(
                "tune",
                "--data",
                Fixtures.twoPatterns(folder),
                "--out",
                folder.resolve("search"),
                "--trainer",
                "pcd",
                "--epochs",
                200,
                "--json"),
            Arrays.stream(more))
        .toArray();
  }

  @Test
  void leavesTheBestModelWithItsConfigurationAndAReport() throws IOException {
    JsonNode found =
        Outcome.lcd(tune("--trials", 3, "--vary", "hidden=2,3", "--vary", "rate=0.1..0.5")).json();
    Path search = folder.resolve("search");
    assertThat(found.get("trials")).hasSize(3);
    String bits = found.get("parameters_sha256").asText();
    assertThat(Fixtures.bits(search)).isEqualTo(bits);
    assertThat(search.resolve("report.html")).content().contains("The best of 3", "Trials");

    Outcome.lcd("train", search.resolve("config.yaml"), "--out", folder.resolve("again"))
        .succeeded();
    assertThat(Fixtures.bits(folder.resolve("again"))).isEqualTo(bits);
    Outcome.lcd("tune", search.resolve("search.yaml"), "--out", folder.resolve("twice"))
        .succeeded();
    assertThat(Fixtures.bits(folder.resolve("twice"))).isEqualTo(bits);

    String trials = Files.readString(search.resolve("report.html"));
    Outcome.lcd("report", search).succeeded();
    assertThat(search.resolve("report.html")).hasContent(trials);

    Outcome.lcd(tune("--trials", 3)).refused("--resume");
    Outcome.lcd("train", "--out", search, "--resume").refused("search");
    assertThat(
            Outcome.lcd("tune", "--out", search, "--resume", "--trials", 4, "--json")
                .json()
                .get("trials"))
        .hasSize(4);
  }

  @Test
  void aSearchWhoseTimeIsUpStillEndsWithAModel() throws IOException {
    JsonNode found = Outcome.lcd(tune("--minutes", 1e-6)).json();
    assertThat(found.get("best").get("epochs").asInt()).isEqualTo(200);
    assertThat(found.get("warnings").findValuesAsText("code")).contains("short-search");
  }

  @Test
  void aRefusalLeavesNoFolder() throws IOException {
    Outcome.lcd(tune("--minutes", 1, "--trials", 2)).refused("one budget");
    Outcome.lcd(tune("--vary", "rate=1", "--vary", "rate=2")).refused("twice");
    Outcome.lcd(tune("--vary", "hiden=1,2")).refused("hidden");
    if (System.getenv("LCD_SPARK_JAR") == null) {
      Outcome.lcd(tune("--cluster", "local")).refused("LCD_SPARK_JAR", "-Pspark");
    }
    assertThat(folder.resolve("search")).doesNotExist();
  }

  /**
   * Half of the test rows are unlike any other, so a score of the wrong rows would be far higher.
   */
  @Test
  void theDensityBenchmarkScoresTheTestRowsAndNamesMissingSets() throws IOException {
    Outcome.lcd("bench", "density", folder, "--out", folder.resolve("page.html"))
        .refused("NAME.train.data");
    for (String part : List.of("train", "valid")) {
      Files.writeString(folder.resolve("kdd.%s.data".formatted(part)), "1,1,0\n0,0,1\n".repeat(50));
    }
    Files.writeString(folder.resolve("kdd.test.data"), "1,1,0\n0,1,0\n".repeat(50));
    JsonNode result =
        Outcome.lcd(
                "bench",
                "density",
                folder,
                "--quick",
                "--json",
                "--out",
                folder.resolve("page.html"))
            .json();
    assertThat(result.get("no_data_for")).hasSize(14);
    JsonNode row = result.get("sets").get(0);
    assertThat(row.get("method").asText()).isEqualTo("exact");
    assertThat(row.get("log_likelihood").asDouble()).isLessThan(-2.12);
    assertThat(result.get("beaten").asInt()).isZero();
  }
}
