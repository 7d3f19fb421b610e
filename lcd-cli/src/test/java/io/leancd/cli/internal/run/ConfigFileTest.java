package io.leancd.cli.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
  private static final Settings CLEAN =
      Settings.of(Map.of("data.rows", "10", "hidden", List.of("5", "6"), "rate", "1e-3"));

  @TempDir Path folder;

  private Settings read(String name, String text) throws IOException {
    return ConfigFile.read(Files.writeString(folder.resolve(name), text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "data:\n  rows: 10\nhidden: [5, 6]\nrate: 1e-3\n",
        "data.rows: 10\nhidden:\n- 5\n- 6\nrate: '1e-3'",
        "\ufeff---\r\n"
            + "# note\r\n"
            + "data: {rows: 10}  \r\n\r\n"
            + "hidden: [5, 6] # two\r\n"
            + "rate: 1e-3\r\n"
            + "---\r\n",
        "{\"data\": {\"rows\": 10}, \"hidden\": [5, 6], \"rate\": 1e-3}"
      })
  void yamlMayBeWrittenInManyWays(String text) throws IOException {
    assertThat(read("a.yaml", text)).isEqualTo(CLEAN);
  }

  @Test
  void jsonMayHaveTabsCommentsAndAnotherUnicodeEncoding() throws IOException {
    String text = "{\n\t\"data.rows\": 10, // few\n\t\"hidden\": [5, 6],\n\t\"rate\": 1e-3,\n}";
    assertThat(read("a.JSON", text)).isEqualTo(CLEAN);
    assertThat(
            ConfigFile.read(
                Files.writeString(folder.resolve("b.json"), text, StandardCharsets.UTF_16)))
        .isEqualTo(CLEAN);
  }

  @Test
  void valuesStayAsTyped() throws IOException {
    assertThat(read("a.yaml", "a: no\nb: 010\nc: 1.10\n").asMap())
        .isEqualTo(Map.of("a", "no", "b", "010", "c", "1.10"));
    assertThat(read("a.yaml", "# nothing\n")).isEqualTo(Settings.defaults());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.yaml | k: 1~rate: 2~k: 3              | line 3: 'k' was already given on line 1
          a.yaml | data:~  rows: 1~data.rows: 2   | line 3: 'data.rows' was already given on line 2
          a.json | {"k": 1,~"k": 1}               | line 2: 'k' was already given
          a.yaml | k:~rate: 1                     | line 1: 'k' lacks a value
          a.yaml | k=1                            | expected 'key: value'
          a.yaml | 0,1,1~1,0,1                    | put --data before it
          a.yaml | data:~\trows: 1                | line 2, is not valid YAML
          a.yaml | k: &n 1~epochs: *n             | 'epochs' is a YAML alias
          a.yaml | k: 1~---~k: 2                  | a second document
          a.yaml | hidden: [[1]]                  | holds a list
          a.json | {"k": 1,~"rate": }             | line 2, is not valid JSON
          a.json | {"k": [1                       | is not valid JSON
          """)
  void faultsAreNamedWithTheirLine(String name, String text, String message) {
    assertThatThrownBy(() -> read(name, text.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(name, message);
  }

  @Test
  void filesThatAreNotTextAreRefused() throws IOException {
    Path latin =
        Files.writeString(folder.resolve("a.yaml"), "k: 1 # Größe\n", StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> ConfigFile.read(latin)).hasMessageContaining("save it as UTF-8");
    assertThatThrownBy(() -> read("b.yaml", "#".repeat(1 << 21))).hasMessageContaining("over 1 MB");
    assertThatThrownBy(() -> ConfigFile.read(folder)).isInstanceOf(BadInputException.class);
  }

  @Test
  void writtenSettingsReadBack() {
    Settings awkward =
        Settings.of(
            Map.of(
                "bound",
                "null",
                "bound.n",
                "a: #b\t\"c\"\n",
                "file",
                "C:\\données\\",
                "names",
                List.of("x,y", "")));
    ConfigFile.write(folder.resolve("a.yaml"), "note", awkward);
    assertThat(ConfigFile.read(folder.resolve("a.yaml"))).isEqualTo(awkward);
  }
}
