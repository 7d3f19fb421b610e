package io.leancd.cli.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl-C and SIGTERM into a request that the running command can finish up on. */
public final class Cancellation {
  /** How long a command that has nothing to save may take to notice. */
  private static final long GRACE_MILLIS = 1000;

  private volatile boolean requested;
  private volatile boolean hasWorkToSave;

  public void request() {
    requested = true;
  }

  boolean isRequested() {
    return requested;
  }

  /** Says whether the process must wait for the command, however long it takes to stop. */
  public void setHasWorkToSave(boolean hasWorkToSave) {
    this.hasWorkToSave = hasWorkToSave;
  }

  /** Runs the process's one command and exits with its code, also after a signal. */
  public void runAndExit(IntSupplier command) {
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> awaitAfterSignal(exitCode), "lcd-stop"));
    try {
      exitCode.complete(command.getAsInt());
    } finally {
      exitCode.complete(Failures.FAILED);
    }
    System.exit(exitCode.join());
  }

  private void awaitAfterSignal(CompletableFuture<Integer> exitCode) {
    if (exitCode.isDone()) {
      return;
    }
    request();
    int code;
    do {
      code =
          exitCode
              .copy()
              .completeOnTimeout(Failures.FAILED, GRACE_MILLIS, TimeUnit.MILLISECONDS)
              .join();
    } while (hasWorkToSave && !exitCode.isDone());
    Runtime.getRuntime().halt(exitCode.getNow(code));
  }
}
