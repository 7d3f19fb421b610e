package io.leancd.cli.internal.use;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import io.leancd.core.ModelFiles;
import io.leancd.datasets.Preprocessing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands on files in a test's own folder, as a user would. */
abstract class Commands {
  @TempDir Path folder;

  private int runs;

  static Path sample(String name) {
    return Fixtures.CASES.resolve(name);
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** A line for each number below {@code count}. */
  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  /** Options are words with spaces between, which come after the other arguments. */
  static Outcome lcd(String options, Object... args) {
    return Outcome.lcd(
        Stream.concat(
                Arrays.stream(args), Splitter.on(' ').omitEmptyStrings().splitToStream(options))
            .toArray());
  }

  /** Trains a small model into a new folder, which {@link #run} then names. */
  Outcome train(Path data, String options) {
    runs++;
    return lcd(
        (options.contains("--hidden ") ? "" : "--hidden 3 ")
            + (options.contains("--epochs") ? "" : "--epochs 2 ")
            + options,
        "train",
        "--data",
        data,
        "--out",
        run(),
        "--set",
        "report=false");
  }

  Path run() {
    return folder.resolve("run" + runs);
  }

  Preprocessing preprocessing() {
    return Preprocessing.of(ModelFiles.load(run().resolve("model.safetensors")));
  }

  /** Runs a command on the last model, with the output that {@link #written} reads. */
  Outcome use(String command, String options, Object... more) {
    return lcd(
        options,
        Stream.concat(
                Stream.of(command, run(), "--out", folder.resolve("out.csv")), Arrays.stream(more))
            .toArray());
  }

  List<String> written() throws IOException {
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  static JsonNode inspect(Path data, String options) {
    return lcd(options, "inspect", data, "--json").json();
  }

  static void assertShape(JsonNode facts, int rows, int columns) {
    assertThat(List.of(facts.get("rows").asInt(), facts.get("columns").asInt()))
        .containsExactly(rows, columns);
  }

  /** Asserts success. */
  static List<String> warnings(Outcome outcome) {
    return outcome
        .succeeded()
        .err()
        .lines()
        .filter(line -> line.startsWith("Warning: "))
        // These trainings are too short to learn, and the check rightly says so.
        .filter(line -> !line.contains("train for more --epochs"))
        .toList();
  }

  static void assertWarned(Outcome outcome, String... words) {
    assertThat(warnings(outcome)).anySatisfy(warning -> assertThat(warning).contains(words));
  }
}
