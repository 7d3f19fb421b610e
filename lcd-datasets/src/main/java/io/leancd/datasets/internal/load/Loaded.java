package io.leancd.datasets.internal.load;

import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.table.TableColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * A file's rows as a model sees them, with what is needed to write results beside them.
 *
 * @param fileRows each row's place in the file
 * @param target which of the labels are the target's; −1 if none
 * @param missing the cells that are, without labels
 * @param spelling a table model's columns as this file spells them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Loaded(
    DataSet rows,
    Recipe recipe,
    Input input,
    Columns columns,
    int[] fileRows,
    List<Carried> ids,
    List<Carried> labels,
    int target,
    long missing,
    List<TableColumn> spelling) {
  /**
   * Encodes the chosen rows, weights them, and adds any target. Foreign letters are missing if the
   * rows are {@code toBeFilled}.
   */
  static Loaded of(
      Source source,
      int[] chosen,
      Recipe recipe,
      CellKind type,
      boolean toBeFilled,
      Monitor monitor) {
    Table table = source.table();
    Optional<TableCoding> ofTable =
        Optional.ofNullable(recipe.table()).map(columns -> TableCoding.of(table, recipe, monitor));
    CategoricalCoding coding = recipe.categorical();
    Encoder encoder =
        coding == null
            ? Objects.requireNonNull(recipe.numeric()).encoder(table.width())
            : ofTable
                .map(own -> coding.encoder(own.states()))
                .orElseGet(() -> coding.encoder(table, toBeFilled));
    EncodedRows.Encoded encoded =
        EncodedRows.of(table, chosen, recipe, encoder, new CellCheck(type));
    if (encoded.missing() > 0 && table.input().settings().has(DataKeys.WEIGHT_IDENTITY)) {
      throw new BadInputException(
          "`data.weight-identity` compares whole rows, but %s has %s; fill them in, or leave it out."
              .formatted(table.input().file(), Words.count(encoded.missing(), "missing cell")));
    }
    DataSet rows = weighted(encoded.rows(), source, chosen, monitor);
    Target target = recipe.target();
    if (target != null) {
      rows = rows.withLabels(target.codes(source, chosen, monitor), target.classes().size());
    }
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
        List.copyOf(labels),
        source
            .target()
            .map(
                own ->
                    own.column() < 0
                        ? labels.size() - 1
                        : Ints.indexOf(table.columns().withRole(Columns.LABEL), own.column()))
            .orElse(-1),
        encoded.missing(),
        ofTable.map(TableCoding::columns).orElse(List.of()));
  }

  /** The same rows, with the recipe that later data are to follow. */
  Loaded describedBy(Recipe other) {
    return new Loaded(
        rows, other, input, columns, fileRows, ids, labels, target, missing, spelling);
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

  /** For each row of the file up to the last one loaded, its place among these. */
  public int[] addresses() {
    return EncodedRows.addresses(fileRows, Ints.max(fileRows) + 1);
  }

  /** The file's names for the model's columns, or else the training file's. */
  public List<String> modelledNames() {
    return (columns.areNamed() ? columns : recipe.columns()).modelledNames();
  }

  /** Says which rows and columns were used, and how. */
  void announce(int heldOut, Monitor monitor) {
    monitor.note(
        "%s%s: %s%s, %s%s%s%s."
            .formatted(
                input.file(),
                input.variable().map(name -> " (" + name + ")").orElse(""),
                Words.count(rows.rows(), "row"),
                heldOut > 0 ? " and " + heldOut + " held out" : "",
                columns.summary(),
                recipe.steps().isEmpty() ? "" : "; " + recipe.steps(),
                missing == 0 ? "" : "; " + Words.count(missing, "missing cell"),
                target < 0 ? "" : "; the target is " + Words.quote(labels.get(target).name())));
  }
}
