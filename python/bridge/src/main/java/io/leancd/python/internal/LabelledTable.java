package io.leancd.python.internal;

import io.leancd.datasets.spi.MemoryTable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table and, as its last column, one of text. */
public record LabelledTable(MemoryTable table, MemoryTable labels) implements MemoryTable {
  @Override
  public int rows() {
    return table.rows();
  }

  @Override
  public int columns() {
    return table.columns() + 1;
  }

  @Override
  public List<String> names() {
    return table.names().isEmpty()
        ? List.of()
        : Stream.concat(table.names().stream(), labels.names().stream()).toList();
  }

  @Override
  public void copyRow(int row, double[] into) {
    table.copyRow(row, into);
    into[table.columns()] = Double.NaN;
  }

  @Override
  public boolean hasText(int column) {
    return column == table.columns() || table.hasText(column);
  }

  @Override
  public @Nullable String text(int row, int column) {
    return column == table.columns() ? labels.text(row, 0) : table.text(row, column);
  }
}
