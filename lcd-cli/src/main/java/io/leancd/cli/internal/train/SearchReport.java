package io.leancd.cli.internal.train;

import com.google.common.collect.Maps;
import com.google.common.primitives.Doubles;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Chart;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.tuning.Search;
import io.leancd.core.tuning.Trial;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The page of all of a search's trials. */
final class SearchReport {
  private static final int CURVES = 6;

  private SearchReport() {}

  static Page page(Search search, int heldOutRows, UnaryOperator<String> spelled) {
    Page page = new Page("LCD search").paragraph(search.summary());
    search.best().faults().forEach(fault -> page.warning(spelled.apply(fault.message())));
    page.paragraph(
        ("Scores are from %d held-out rows. The best is a little flattered by having been chosen on"
             + " them, so judge it on other rows. The model is in model.safetensors, and 'lcd train"
             + " config.yaml' makes it again.")
            .formatted(heldOutRows));
    page.heading("Trials")
        .paragraph(
            "Each is shown at its best length. Its distance behind the best is taken row for row,"
                + " which is far more precise than either score; within two standard errors they"
                + " are tied. Poor trials get only short runs. One that was dropped before the"
                + " epochs that were asked for can neither win nor tie.")
        .table(table(search.trials()));
    Chart lengths =
        Chart.lines("The best trials at each length", "epochs", search.measure()).logX();
    search.trials().stream()
        .filter(trial -> trial.scoresByEpochs().size() > 1)
        .limit(CURVES)
        .forEach(
            trial ->
                lengths.series(
                    "trial " + trial.number(),
                    Doubles.toArray(trial.scoresByEpochs().keySet()),
                    Doubles.toArray(trial.scoresByEpochs().values())));
    page.chart(lengths);
    List<String> faults =
        search.trials().stream()
            .flatMap(
                trial ->
                    trial.faults().stream()
                        .map(
                            fault ->
                                "Trial %d: %s"
                                    .formatted(trial.number(), spelled.apply(fault.message()))))
            .toList();
    return faults.isEmpty() ? page : page.heading("Faults").lines(faults);
  }

  /** A header and a line for each trial, in few enough digits to read. */
  static List<List<String>> table(List<Trial> trials) {
    return Result.cells(
        trials.stream()
            .map(trial -> Maps.transformEntries(trial.figures(), SearchReport::shortened))
            .toList());
  }

  private static Object shortened(@Nullable String name, @Nullable Object value) {
    boolean isRough =
        List.of("standard_error", "behind_best", "behind_error", "seconds").contains(name);
    return isRough && value instanceof Double number
        ? Text.rounded(number, 2)
        : Objects.requireNonNull(value);
  }
}
