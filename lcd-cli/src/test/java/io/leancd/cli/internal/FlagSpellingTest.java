package io.leancd.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.TrainingSettings;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlagSpellingTest {
  private final FlagSpelling spelling =
      new FlagSpelling(
          () -> List.of(Flag.THREADS, Flag.toggle("--verify", TrainingSettings.VERIFY)));

  @Test
  void settingsAndCallsBecomeFlagsAndCommands() {
    assertThat(spelling.of("Try `threads=2`, `threads`, `verify=true` or `verify=false`."))
        .isEqualTo("Try --threads 2, --threads, --verify or --verify=false.");
    assertThat(spelling.of("Run `NamedSets.fetch(mnist)`."))
        .isEqualTo("Run lcd datasets fetch mnist.");
  }

  @Test
  void otherTextStaysAsItIs() {
    String text = "The cell '`price=$1`' is no number, nor is '`f(x)`'.";
    assertThat(spelling.of(text)).isEqualTo(text);
  }
}
