package io.leancd.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void aPathIsQuotedAsItsSystemsShellReadsIt() {
    assertThat(Text.shellWord("my run's", false)).isEqualTo("'my run'\\''s'");
    assertThat(Text.shellWord("runs\\first", true)).isEqualTo("runs\\first");
    assertThat(Text.shellWord("C:\\my run's", true)).isEqualTo("\"C:\\my run's\"");
    assertThat(Text.shellWord("top 5%", true)).isEqualTo("\"top 5\"^%\"\"");
  }
}
