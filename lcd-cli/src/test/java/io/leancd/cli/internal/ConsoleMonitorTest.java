package io.leancd.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.EpochReport;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ConsoleMonitorTest {
  /** A task resumed at 50 of 100 that takes 20 s for its next 10, and then meets a warning. */
  private static String shown(boolean interactive, boolean quiet) {
    return Outcome.capture(
            interactive,
            new Cancellation(),
            terminal -> {
              AtomicLong clock = new AtomicLong();
              try (ConsoleMonitor monitor =
                  new ConsoleMonitor(terminal, quiet, new FlagSpelling(List::of), clock::get)) {
                monitor.progress("Training", 50, 100);
                clock.set(20_000_000_000L);
                monitor.progress("Training", 60, 100);
                monitor.progress("Training", 61, 100);
                monitor.epoch(new EpochReport(Map.of("epoch", 3, "seconds", 1.5)));
                monitor.warning("Mind.");
              }
              return 0;
            })
        .err();
  }

  @Test
  void screenGetsBarThatIsErasedBeforeLines() {
    String bar = "Training [##############----------] 60%, 1:20 left";
    assertThat(shown(true, false))
        .isEqualToNormalizingNewlines(
            "\r" + bar + "\r" + " ".repeat(bar.length()) + "\repoch 3  1.50 s\nWarning: Mind.\n");
  }

  @Test
  void logGetsPlainLines() {
    assertThat(shown(false, false).lines())
        .containsExactly("Training 60%, 1:20 left", "epoch 3  1.50 s", "Warning: Mind.");
  }

  @Test
  void quietKeepsOnlyWarnings() {
    assertThat(shown(true, true).lines()).containsExactly("Warning: Mind.");
  }
}
