package io.leancd.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.leancd.cli.internal.root.RootCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/** Runs {@code lcd} in this process and keeps what it printed. */
public record Outcome(int exitCode, String out, String err) {
  /** Each argument is passed as its {@code toString}, so paths and numbers need no converting. */
  public static Outcome lcd(Object... args) {
    return lcd(new Cancellation(), args);
  }

  public static Outcome lcd(Cancellation cancellation, Object... args) {
    return capture(false, cancellation, terminal -> RootCommand.execute(terminal, words(args)));
  }

  /** As if the user pressed Ctrl-C on seeing these words. */
  public static Outcome stoppedOnPrinting(String words, Object... args) {
    Cancellation cancellation = new Cancellation();
    return capture(
        false,
        cancellation,
        terminal -> {
          PrintWriter watched =
              new PrintWriter(terminal.err()) {
                @Override
                public void println(String line) {
                  super.println(line);
                  if (line.contains(words)) {
                    cancellation.request();
                  }
                }
              };
          return RootCommand.execute(
              new Terminal(terminal.out(), watched, false, cancellation), words(args));
        });
  }

  private static String[] words(Object... args) {
    return Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
  }

  static Outcome capture(
      boolean interactive, Cancellation cancellation, ToIntFunction<Terminal> command) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        command.applyAsInt(
            new Terminal(new PrintWriter(out), new PrintWriter(err), interactive, cancellation));
    return new Outcome(exitCode, out.toString(), err.toString());
  }

  /** Asserts exit code 0. */
  public Outcome succeeded() {
    assertThat(exitCode).as(err).isZero();
    return this;
  }

  /** Asserts success, and that standard output is one JSON object and nothing else. */
  public JsonNode json() {
    assertThat(succeeded().out.lines()).hasSize(1);
    return new ObjectMapper().valueToTree(Json.readObject(out).orElseThrow());
  }

  /** Asserts exit code 2, no result, no stack trace, and a last line that has all these words. */
  public void refused(String... words) {
    failed(2, words);
  }

  /** As {@link #refused}, with any exit code. */
  public void failed(int expectedCode, String... words) {
    assertThat(exitCode).as(err).isEqualTo(expectedCode);
    assertThat(out).isEmpty();
    assertThat(err).doesNotContain("\tat ");
    List<String> lines = err.lines().toList();
    assertThat(lines.get(lines.size() - 1)).startsWith("lcd: ").contains(words);
  }
}
