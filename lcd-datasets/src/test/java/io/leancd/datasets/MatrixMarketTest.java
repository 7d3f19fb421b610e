package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixMarketTest extends Fixture {
  private Path mtx(String text) {
    return file("a.mtx", "%%MatrixMarket matrix " + text.replace(';', '\n') + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "coordinate real general;% note;2 3 2;2 1 1.5;1 3 -2|0 0 -2; 1.5 0 0",
        "coordinate pattern symmetric;2 2 2;2 1;2 2|0 1; 1 1",
        "coordinate integer skew-symmetric;2 2 1;2 1 3|0 -3; 3 0",
        "array real general;2 2;1;2;3;4|1 3; 2 4",
        "array real symmetric;2 2;1;2;3|1 2; 2 3"
      })
  void eachLayoutGivesItsMatrix(String text, String expected) {
    assertThat(raw(mtx(text))).isDeepEqualTo(rows(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "coordinate real general;2 2 2;1 1 1",
        "coordinate real general;2 2 1;1 1 1;2 2 1",
        "coordinate real general;2 2 1;3 1 1",
        "coordinate real general;2 2 1;0 1 1",
        "coordinate real general;2 2 1;1 1",
        "coordinate complex general;2 2 1;1 1 1 1",
        "array real general;2 2;1;2;3"
      })
  void whatDoesNotAddUpIsRefused(String text) {
    assertRefused(() -> raw(mtx(text)), "a.mtx");
  }
}
