package io.leancd.cli.internal;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.api.Setting;
import io.leancd.cli.internal.root.RootCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Command;

class RootCommandTest {
  @Command(name = "probe", description = "Runs what a test gives it.")
  private static final class Probe extends LcdCommand {
    private final Function<Probe, Result> body;

    Probe(Function<Probe, Result> body) {
      this.body = body;
    }

    @Override
    public List<Flag> flags() {
      return Flag.concat(
          Flag.ENGINE,
          List.of(Flag.toggle("--flip", Setting.flag("data.flip", "Flip 100% of cells"))));
    }

    @Override
    protected Result run() {
      return body.apply(this);
    }
  }

  private static Outcome probe(Function<Probe, Result> body, String... args) {
    String[] line = Stream.concat(Stream.of("probe"), Stream.of(args)).toArray(String[]::new);
    return Outcome.capture(
        false,
        new Cancellation(),
        terminal -> RootCommand.execute(terminal, List.of(new Probe(body)), line));
  }

  private static Outcome echo(String... args) {
    return probe(command -> new Result().putAll(command.settings().asMap()), args);
  }

  private static Outcome failWith(Throwable failure, String... args) {
    return probe(
        command -> {
          if (failure instanceof Error error) {
            throw error;
          }
          throw (RuntimeException) failure;
        },
        args);
  }

  @Test
  void flagsAndAssignmentsBecomeSettings() {
    assertThat(echo("--seed", "-7", "--flip", "--set", "a.b=x=y", "--json").succeeded().out())
        .isEqualTo("{\"a.b\":\"x=y\",\"data.flip\":true,\"seed\":\"-7\",\"warnings\":[]}\n");
    assertThat(echo("--flip=false", "--json").json().get("data.flip").asBoolean(true)).isFalse();
  }

  @Test
  void badUsageGetsOneLine() {
    echo("--set", "seed").refused("KEY=VALUE");
    echo("--seed", "1", "--set", "seed=2").refused("'seed' is given twice");
    echo("--sede", "1").refused("Unknown option '--sede'", "lcd probe --help");
    echo("--seed").refused("--seed");
    echo("stray").refused("Unexpected argument 'stray'");
    lcd("completio").refused("Unknown command 'completio'", "did you mean 'completion'");
  }

  @Test
  void failuresGetTheirExitCodeAndOneLine() {
    failWith(new BadInputException("Two\n lines \u001b[0m.")).refused("Two lines ?[0m.");
    failWith(new IllegalStateException(new BadInputException("Wrapped."))).refused("lcd: Wrapped.");
    failWith(new LcdException("Disk full.")).failed(1, "Disk full.");
    failWith(new OutOfMemoryError()).failed(1, "Out of memory", "JAVA_OPTS=-Xmx");
    failWith(new CancellationException()).failed(1, "Stopped");
    failWith(new IllegalStateException("bug")).failed(1, "IllegalStateException: bug", "--debug");
    assertThat(failWith(new IllegalStateException("bug"), "--debug").err()).contains("\tat ");
  }

  @Test
  void helpTakesItsWordsFromTheSettings() {
    assertThat(echo("--help").succeeded().out())
        .contains("Decides every random draw (default: 1).", "Flip 100% of cells");
    assertThat(lcd().exitCode()).isEqualTo(2);
    assertThat(lcd("completion").succeeded().out()).contains("complete -F", "--json");
  }

  @Test
  void textHasPairsSectionsAndTables() {
    Result result =
        new Result()
            .put("sum", 1567298545.0)
            .put("shape", List.of(28, 28))
            .put("more", Map.of("mean", 1 / 3.0))
            .put("rows", List.of(Map.of("a", 1), Map.of("b", "x")));
    assertThat(result.toText())
        .isEqualTo(
            "sum    1567298545\n"
                + "shape  28, 28\n"
                + "more:\n"
                + "  mean  0.3333333\n"
                + "rows:\n"
                + "  a  b\n"
                + "  1\n"
                + "     x\n");
  }

  @Test
  void pluginFoldersAreChecked(@TempDir Path folder) throws IOException {
    Function<Probe, Result> load = command -> new Result().put("plugins", command.plugins());
    probe(load, "--plugins", folder.resolve("none").toString()).refused("no such file");
    probe(load, "--plugins", folder.toString()).refused("holds no jar");
    Files.writeString(folder.resolve("broken.jar"), "not a zip");
    probe(load, "--plugins", folder.toString()).refused("broken.jar");
  }
}
