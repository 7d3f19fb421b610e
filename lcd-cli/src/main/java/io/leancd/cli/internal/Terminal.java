package io.leancd.cli.internal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/**
 * All that a command knows of the process around it, so that a test can stand in for it.
 *
 * @param out takes results
 * @param err takes progress and messages
 * @param interactive whether {@code err} is a screen, on which a line can be redrawn
 */
public record Terminal(
    PrintWriter out, PrintWriter err, boolean interactive, Cancellation cancellation) {

  /** Java cannot tell whether standard error is a screen, so the launcher says. */
  public static Terminal ofProcess() {
    return new Terminal(
        writer(FileDescriptor.out),
        writer(FileDescriptor.err),
        Boolean.getBoolean("lcd.interactive"),
        new Cancellation());
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
  }
}
