package io.leancd.cli;

import io.leancd.cli.internal.RootCommand;
import io.leancd.cli.internal.Terminal;

/** The {@code lcd} command. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Terminal terminal = Terminal.ofProcess();
    terminal.cancellation().runAndExit(() -> RootCommand.execute(terminal, args));
  }
}
