package io.leancd.cli.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import java.nio.file.InvalidPathException;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.ParameterException;

/** Turns whatever went wrong into an exit code and one line for the user. */
public final class Failures {
  static final int FAILED = 1;
  public static final int BAD_INPUT = 2;

  private Failures() {}

  public static int exitCode(Throwable failure) {
    Throwable cause = telling(failure);
    return cause instanceof BadInputException
            || cause instanceof ParameterException
            || cause instanceof InvalidPathException
        ? BAD_INPUT
        : FAILED;
  }

  /** The cause and, where we know one, the remedy. */
  public static String describe(Throwable failure) {
    Throwable cause = telling(failure);
    if (cause instanceof InvalidPathException path) {
      return path.getMessage() + "; correct the path. " + localeAdvice();
    }
    if (cause instanceof LcdException) {
      return String.valueOf(cause.getMessage());
    }
    if (cause instanceof CancellationException) {
      return "Stopped before the end.";
    }
    if (cause instanceof OutOfMemoryError) {
      long megabytes = Runtime.getRuntime().maxMemory() >> 20;
      return String.format(
          Locale.ROOT,
          "Out of memory in a heap of %d MB; allow more, as in JAVA_OPTS=-Xmx%dm, or use fewer"
              + " rows, units or chains.",
          megabytes,
          2 * megabytes);
    }
    return "Unexpected failure (" + cause + "); run again with --debug to see where.";
  }

  public static String localeAdvice() {
    return "The locale's character set is %s; for other letters, set LC_ALL to a locale that has them, such as C.UTF-8."
        .formatted(System.getProperty("native.encoding"));
  }

  /** Looks through the wrappers of picocli, Guice and threads for a failure that we can explain. */
  public static Throwable telling(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof LcdException
          || cause instanceof ParameterException
          || cause instanceof CancellationException
          || cause instanceof OutOfMemoryError) {
        return cause;
      }
    }
    return failure;
  }

  /** Messages quote users' files, which must not break the line or steer the terminal. */
  public static String oneLine(String message) {
    return message.strip().replaceAll("\\s*\\R\\s*", " ").replaceAll("\\p{Cc}", "?");
  }
}
