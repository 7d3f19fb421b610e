package io.leancd.cli.internal;

import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import io.leancd.api.Monitor;
import io.leancd.api.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/** Progress on standard error: a bar with the time left on a screen, plain lines elsewhere. */
final class ConsoleMonitor implements Monitor, AutoCloseable {
  private static final long NANOS_BETWEEN_BARS = 100_000_000L;
  private static final long NANOS_BETWEEN_LINES = 10_000_000_000L;
  private static final long NANOS_IN_WINDOW = 3_000_000_000L;
  private static final long NANOS_BETWEEN_EPOCHS = 1_000_000_000L;
  private static final int EPOCHS_ALL_SHOWN = 30;
  private static final int BAR_WIDTH = 24;

  /** A longer line could wrap, and then it cannot be redrawn. */
  private static final int LINE_WIDTH = 79;

  private static final List<String> EPOCH_FIGURES =
      List.of(
          Metrics.CLASS_ERROR,
          Metrics.VALIDATION + Metrics.CLASS_ERROR,
          Metrics.RECONSTRUCTION_ERROR,
          Metrics.PSEUDO_LIKELIHOOD,
          Metrics.LOG_LIKELIHOOD,
          Metrics.VALIDATION + Metrics.PSEUDO_LIKELIHOOD,
          Metrics.VALIDATION + Metrics.LOG_LIKELIHOOD);

  private record Mark(long done, long nanos) {}

  /**
   * A task's speed is measured from {@code from}, which moves up now and then: a resumed task does
   * not begin at zero, and any task is slow until it has been compiled.
   */
  private record Window(Mark from, Mark next) {}

  private final Terminal terminal;
  private final boolean quiet;
  private final FlagSpelling spelling;
  private final LongSupplier nanos;
  private final Map<String, Window> windows = new HashMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final Set<String> notes = new HashSet<>();
  private long lastEpochShown;
  private long lastShown;
  private int barLength;

  ConsoleMonitor(Terminal terminal, boolean quiet, FlagSpelling spelling, LongSupplier nanos) {
    this.spelling = spelling;
    this.terminal = terminal;
    this.quiet = quiet;
    this.nanos = nanos;
    this.lastShown = nanos.getAsLong();
  }

  @Override
  public void progress(String task, long done, long total) {
    if (quiet) {
      return;
    }
    if (done == total) {
      windows.remove(task);
      eraseBar();
      return;
    }
    long now = nanos.getAsLong();
    Mark mark = new Mark(done, now);
    Window window = windows.get(task);
    if (window == null || done < window.next().done()) {
      windows.put(task, new Window(mark, mark));
      return;
    }
    if (now - window.next().nanos() >= NANOS_IN_WINDOW) {
      windows.put(task, new Window(window.next(), mark));
    }
    if (now - lastShown >= (terminal.interactive() ? NANOS_BETWEEN_BARS : NANOS_BETWEEN_LINES)) {
      lastShown = now;
      String status =
          task + " " + (total > 0 ? share(window.from(), now, done, total) : Long.toString(done));
      if (terminal.interactive()) {
        drawBar(status.substring(Math.max(0, status.length() - LINE_WIDTH)));
      } else {
        line(status);
      }
    }
  }

  private String share(Mark start, long now, long done, long total) {
    double share = Math.min(1, (double) done / total);
    int filled = (int) (share * BAR_WIDTH);
    String bar =
        terminal.interactive()
            ? "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] "
            : "";
    double secondsLeft =
        (now - start.nanos()) / 1e9 * Math.max(0, total - done) / (done - start.done());
    return bar
        + (int) (100 * share)
        + "%"
        + (done > start.done() ? ", " + Text.clock(secondsLeft) + " left" : "");
  }

  @Override
  public void epoch(EpochReport report) {
    // Small data have hundreds of short epochs.
    if (report.epoch() > EPOCHS_ALL_SHOWN
        && nanos.getAsLong() - lastEpochShown < NANOS_BETWEEN_EPOCHS) {
      return;
    }
    lastEpochShown = nanos.getAsLong();
    Object stage = report.values().get(Metrics.STAGE);
    StringBuilder text = new StringBuilder(stage == null ? "" : stage + "  ");
    text.append(String.format(Locale.ROOT, "epoch %d  %.2f s", report.epoch(), report.seconds()));
    for (String name : EPOCH_FIGURES) {
      report
          .number(name)
          .ifPresent(
              value -> text.append("  ").append(name).append(' ').append(Text.rounded(value, 5)));
    }
    if (!quiet) {
      line(text.toString());
    }
  }

  @Override
  public void resumed(List<EpochReport> earlier) {
    note("Resuming; epochs done so far: " + earlier.size() + ".");
  }

  @Override
  public void note(String message) {
    // Several models may read one file.
    if (!quiet && notes.add(message)) {
      line(message);
    }
  }

  @Override
  public void warning(String message) {
    warning("plugin", message);
  }

  @Override
  public void warning(String code, String message) {
    Warning warning = new Warning(code, spelling.of(message));
    if (!warnings.contains(warning)) {
      warnings.add(warning);
      line("Warning: " + message);
    }
  }

  List<Warning> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public boolean isCancelled() {
    return terminal.cancellation().isRequested();
  }

  @Override
  public void close() {
    eraseBar();
  }

  private void line(String text) {
    eraseBar();
    terminal.err().println(Failures.oneLine(spelling.of(text)));
  }

  private void drawBar(String text) {
    terminal
        .err()
        .print("\r" + Failures.oneLine(text) + " ".repeat(Math.max(0, barLength - text.length())));
    terminal.err().flush();
    barLength = text.length();
  }

  private void eraseBar() {
    if (barLength > 0) {
      terminal.err().print("\r" + " ".repeat(barLength) + "\r");
      terminal.err().flush();
      barLength = 0;
    }
  }
}
