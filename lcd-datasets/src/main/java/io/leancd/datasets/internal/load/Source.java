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
    Optional<Labels> target,
    RowChoice choice,
    int[] rows) {
  /** {@code trained} is the recipe of the model that the rows are for, if any. */
  static Source of(Table table, Optional<Recipe> trained, Plugins plugins, Monitor monitor) {
    Companions companions = new Companions(table, plugins);
    double[] weights = companions.weights();
    RowChoice choice = new RowChoice(table, monitor);
    Optional<List<String>> labels = companions.labels();
    Optional<Labels> target = Labels.of(table, labels, trained);
    return new Source(
        table,
        weights,
        labels,
        target,
        choice,
        choice.choose(weights, row -> target.map(own -> own.cells().get(row)).orElse("")));
  }

  double weight(int row) {
    return weights == null ? 1 : weights[row];
  }
}
