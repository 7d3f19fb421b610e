package io.leancd.datasets;

import java.util.List;

/** A named column that goes along with the rows without being modelled, such as ids or labels. */
public record TextColumn(String name, List<String> values) {
  public TextColumn {
    values = List.copyOf(values);
  }
}
