package io.leancd.datasets.internal.load;

import io.leancd.api.Monitor;
import io.leancd.api.spi.Plugins;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table with its companions and the rows that the settings choose from it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Source(
    Table table,
    double @Nullable [] weights,
    Optional<List<String>> labels,
    RowChoice choice,
    int[] rows) {
  static Source of(Table table, Plugins plugins, Monitor monitor) {
    Companions companions = new Companions(table, plugins);
    double[] weights = companions.weights();
    RowChoice choice = new RowChoice(table, monitor);
    return new Source(table, weights, companions.labels(), choice, choice.choose(weights));
  }

  double weight(int row) {
    return weights == null ? 1 : weights[row];
  }
}
