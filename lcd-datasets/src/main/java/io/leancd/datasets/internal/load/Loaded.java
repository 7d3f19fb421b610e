package io.leancd.datasets.internal.load;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A file's rows as a model sees them, with what is needed to write results beside them.
 *
 * @param fileRows each row's place in the file
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Loaded(
    DataSet rows,
    Recipe recipe,
    Input input,
    Columns columns,
    int[] fileRows,
    List<Carried> ids,
    List<Carried> labels) {
  /** Encodes the chosen rows, weights them, and tells the monitor what was used. */
  static Loaded of(Source source, int[] chosen, Recipe recipe, CellCheck check, Monitor monitor) {
    Table table = source.table();
    DataSet rows = weighted(EncodedRows.of(table, chosen, recipe, check), source, chosen, monitor);
    List<Carried> labels = new ArrayList<>(carried(table, Columns.LABEL, chosen));
    String name = labels.isEmpty() ? "label" : "label" + (labels.size() + 1);
    source
        .labels()
        .ifPresent(
            values ->
                labels.add(
                    new Carried(name, Arrays.stream(chosen).mapToObj(values::get).toList())));
    return new Loaded(
        rows,
        recipe,
        table.input(),
        table.columns(),
        chosen,
        carried(table, Columns.ID, chosen),
        List.copyOf(labels));
  }

  /** The same rows, with the recipe that later data are to follow. */
  Loaded describedBy(Recipe other) {
    return new Loaded(rows, other, input, columns, fileRows, ids, labels);
  }

  private static List<Carried> carried(Table table, char role, int[] chosen) {
    return Arrays.stream(table.columns().withRole(role))
        .mapToObj(
            column ->
                new Carried(
                    table.columns().writtenNames().get(column),
                    Arrays.stream(chosen).mapToObj(table.texts(column)::get).toList()))
        .toList();
  }

  private static DataSet weighted(DataSet rows, Source source, int[] chosen, Monitor monitor) {
    double[] given = source.weights();
    Optional<Double> identity = source.table().input().settings().find(DataKeys.WEIGHT_IDENTITY);
    if (given == null && identity.isEmpty()) {
      return rows;
    }
    double[] weights =
        Arrays.stream(chosen).mapToDouble(row -> given == null ? 1 : given[row]).toArray();
    if (identity.isPresent()) {
      if (given != null) {
        monitor.warning(
            "identity-weights",
            "`data.weight-identity` counts each matching row once, whatever its weight, so copies"
                + " that weights stand for are not discounted; for that, leave the weights out.");
      }
      int[] neighbours = Neighbours.count(rows, identity.get(), monitor);
      Arrays.setAll(weights, row -> weights[row] / neighbours[row]);
      monitor.note(
          String.format(
              Locale.ROOT,
              "Weighted by identity, %s count as %.1f.",
              Words.count(weights.length, "row"),
              Arrays.stream(weights).sum()));
    }
    return rows.withWeights(weights);
  }

  /** The file's names for the model's columns, or else the training file's. */
  public List<String> modelledNames() {
    return (columns.areNamed() ? columns : recipe.columns()).modelledNames();
  }

  /** Says which rows and columns were used, and how. */
  void announce(int heldOut, Monitor monitor) {
    monitor.note(
        "%s%s: %s%s, %s%s."
            .formatted(
                input.file(),
                input.variable().map(name -> " (" + name + ")").orElse(""),
                Words.count(rows.rows(), "row"),
                heldOut > 0 ? " and " + heldOut + " held out" : "",
                columns.summary(),
                recipe.steps().isEmpty() ? "" : "; " + recipe.steps()));
  }
}
