package io.leancd.cli;

import io.leancd.cli.internal.Terminal;
import io.leancd.cli.internal.root.RootCommand;

/** The {@code lcd} command. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Whoever puts a password into HTTPS_PROXY means it to be sent, which Java's default forbids.
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    Terminal terminal = Terminal.ofProcess();
    terminal.cancellation().runAndExit(() -> RootCommand.execute(terminal, args));
  }
}
