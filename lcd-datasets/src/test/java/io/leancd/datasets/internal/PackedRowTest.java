package io.leancd.datasets.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedRowTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 5, 50, 500})
  void bitsWithAGapTakeTwoBitsACellAtMost(int spacing) {
    float[] cells = new float[6400];
    for (int at = 0; at < cells.length; at += spacing) {
      cells[at] = 1;
    }
    cells[7] = Float.NaN;
    PackedRow row = PackedRow.of(cells, cells.length);
    float[] back = new float[cells.length];
    row.unpack(back, back.length);
    assertThat(back).isEqualTo(cells);
    assertThat(row.bytes()).isLessThanOrEqualTo(2 * cells.length / Byte.SIZE);
  }
}
