package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.datasets.spi.MemoryTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryTableTest extends Fixture {
  /** Cells are numbers, text, or null for a gap. */
  private record Cells(List<String> names, Object[]... cells) implements MemoryTable {
    @Override
    public int rows() {
      return cells.length;
    }

    @Override
    public int columns() {
      return cells[0].length;
    }

    @Override
    public void copyRow(int row, double[] into) {
      for (int column = 0; column < columns(); column++) {
        into[column] =
            cells[row][column] instanceof Number number ? number.doubleValue() : Double.NaN;
      }
    }

    @Override
    public boolean hasText(int column) {
      return Arrays.stream(cells).anyMatch(row -> row[column] instanceof String);
    }

    @Override
    public String text(int row, int column) {
      return cells[row][column] instanceof String text ? text : null;
    }
  }

  private static final Cells MIXED =
      new Cells(
          List.of("age", "job", "day"),
          new Object[][] {
            {31, "cook", "2020-01-05"},
            {1.234, " nurse", "2021-03-04"},
            {null, "cook", null},
            {47, "?", "2020-01-05"}
          });

  private Data load(MemoryTable table, String... options) {
    return loader.withTable("X", table).forTraining(settings("X", options)).training();
  }

  @Test
  void aMixedTableLoadsAsItsFileDoes() {
    Data file =
        load(
            csv(
                "age,job,day\n"
                    + "31,cook,2020-01-05\n"
                    + "1.234,nurse,2021-03-04\n"
                    + ",cook,\n"
                    + "47,?,2020-01-05\n"),
            "visible=table",
            "decimal=point");
    Data memory = load(MIXED, "visible=table");
    assertThat(Arrays.deepEquals(cells(memory), cells(file))).isTrue();
    assertThat(memory.preprocessing().unitNames()).isEqualTo(file.preprocessing().unitNames());
    assertThat(warnings).isEmpty();
  }

  @Test
  void aDecimalCommaIsForTextAndLeavesNumbersAsTheyAre() {
    Data data =
        load(
            new Cells(List.of(), new Object[][] {{1.234, "1,5"}, {2.345, "2,5"}}),
            "visible=table",
            "decimal=comma");
    List<double[]> rows = new ArrayList<>();
    DataWriter.into((row, numbers, texts, labels) -> rows.add(numbers))
        .writeSamples(data.preprocessing(), 2, data::copyValues);
    assertThat(rows).containsExactly(new double[] {1.234, 1.5}, new double[] {2.345, 2.5});
  }

  @Test
  void numbersAreScaledInPlaceAndWeighedByAnotherTable() {
    Data data =
        loader
            .withTable(
                "X", new Cells(List.of(), new Object[][] {{7, 0, 10}, {8, 2, 20}, {9, 4, 50}}))
            .withTable("w", new Cells(List.of(), new Object[][] {{1}, {2.5}, {3}}))
            .forTraining(settings("X", "scale", "drop=1", "weight-file=w"))
            .training();
    assertThat(cells(data)).isDeepEqualTo(rows("0 0; 0.5 0.25; 1 1"));
    assertThat(data.weight(1)).isEqualTo(2.5);
    assertThat(data.columnPositions()).containsExactly(2, 3);
  }

  @Test
  void aSinkGetsFilledRowsAsNumbersAndText() {
    Data data = load(MIXED, "visible=table");
    List<String> rows = new ArrayList<>();
    DataWriter.into((row, numbers, texts, labels) -> rows.add(texts + " " + (long) numbers[2]))
        .writeFilled(data, (row, into) -> data.copyValues(0, into));
    assertThat(rows)
        .endsWith("[31, cook, 2020-01-05] 1578182400", "[47, cook, 2020-01-05] 1578182400");
  }

  @Test
  void faultsNameTheTable() {
    assertThatThrownBy(() -> load(new Cells(List.of("a"), new Object[][] {{0}, {3}})))
        .hasMessageStartingWith("X, row 2, column 1 ('a')");
    assertThatThrownBy(() -> load(MIXED))
        .hasMessageContaining("X has text")
        .hasMessageContaining("visible=table");
    assertThatThrownBy(() -> load(MIXED, "samples=columns")).hasMessageContaining("is for files");
  }

  @Test
  void textThatIsTakenForAGapIsWarnedOf() {
    load(new Cells(List.of("country"), new Object[][] {{"DE"}, {"NA"}, {"FR"}}), "visible=table");
    assertThat(warnings).singleElement().asString().contains("'NA' is taken for a missing cell");
  }
}
