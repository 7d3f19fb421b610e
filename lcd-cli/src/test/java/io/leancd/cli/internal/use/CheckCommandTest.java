package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.cli.internal.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  @TempDir Path folder;

  private static List<String> codes(JsonNode result) {
    return result.get("warnings").findValuesAsText("code");
  }

  @Test
  void aTrainingEndsWithAVerdictEvenWithoutAReport() throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    Path run = folder.resolve("run");
    JsonNode trained =
        lcd(
                "train",
                "--data",
                data,
                "--out",
                run,
                "--epochs",
                1,
                "--hidden",
                4,
                "--set",
                "report=false",
                "--json")
            .json();
    assertThat(codes(trained)).contains("undertrained");
    assertThat(trained.at("/warnings/0/message").asText()).contains("--epochs");
    JsonNode checked = lcd("check", run, "--data", data, "--json").json();
    assertThat(checked.get("sound").asBoolean()).isFalse();
    assertThat(codes(checked)).contains("undertrained");
    assertThat(lcd("check", run, "--data", data, "--brief").succeeded().out())
        .startsWith("The check found")
        .contains("independent columns");
  }

  @Test
  void smallDataGetEnoughUpdates() throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    Path run = folder.resolve("run");
    assertThat(codes(lcd("train", "--data", data, "--out", run, "--hidden", 8, "--json").json()))
        .isEmpty();
    assertThat(
            lcd("evaluate", run, "--data", data, "--json").json().get("log_likelihood").asDouble())
        .isGreaterThan(-1.5);
    assertThat(Files.readString(run.resolve("report.html")))
        .containsPattern("</h1>\\s*<h2>Verdict</h2>\\s*<p>The check found nothing wrong");
  }

  @Test
  void samplesNeedNoModelAndAreMatchedByName() throws IOException {
    Path real =
        Files.writeString(
            folder.resolve("real.csv"), "age,pay\n" + "20,1000\n60,9000\n".repeat(100));
    Path fair =
        Files.writeString(
            folder.resolve("fair.csv"), "pay;age\n" + "1000;20\n9000;60\n".repeat(100));
    Path young =
        Files.writeString(folder.resolve("young.csv"), "age,pay\n" + "20,1000\n".repeat(200));
    assertThat(codes(lcd("check", "--data", real, "--synthetic", fair, "--json").json())).isEmpty();
    assertThat(codes(lcd("check", "--data", real, "--synthetic", young, "--json").json()))
        .contains("lost-cluster");
    lcd("check", "--data", real).refused("MODEL", "--synthetic");
  }
}
