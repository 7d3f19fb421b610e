package io.leancd.cli.internal.root;

import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code lcd completion}. */
@Command(name = "completion", description = "Print a completion script for bash and zsh.")
final class CompletionCommand extends LcdCommand {
  @Override
  protected Result run() {
    refuseSettings();
    String script = AutoComplete.bash("lcd", RootCommand.completeCommandLine(terminal()));
    return new Result().put("script", script).asText(script);
  }
}
