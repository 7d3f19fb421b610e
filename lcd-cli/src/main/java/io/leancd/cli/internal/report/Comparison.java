package io.leancd.cli.internal.report;

import io.leancd.api.EpochReport;
import io.leancd.api.Warning;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Page;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Several runs on one page: their results, the settings in which they differ, and their curves. */
final class Comparison {
  private Comparison() {}

  /** Takes the runs under distinct names, and returns the warnings that the page shows. */
  static List<Warning> write(
      Map<String, RunRecord> runs, Standings standings, UnaryOperator<String> spelling, Path file) {
    List<Warning> warnings = new ArrayList<>();
    Map<String, List<EpochReport>> epochs = new LinkedHashMap<>();
    runs.forEach(
        (name, run) -> {
          run.warnings()
              .forEach(
                  warning ->
                      warnings.add(new Warning(warning.code(), name + ": " + warning.message())));
          epochs.put(name, run.epochs());
        });
    if (runs.values().stream()
            .flatMap(run -> run.model().stream())
            .map(model -> model.metadata().get("data_sha256"))
            .distinct()
            .count()
        > 1) {
      warnings.add(
          new Warning(
              "different-data",
              "These runs were trained on different data, so their likelihoods and errors may not"
                  + " be comparable."));
    }
    standings
        .places()
        .forEach(
            place ->
                place
                    .warning()
                    .ifPresent(
                        doubt ->
                            warnings.add(
                                new Warning("log-z-unsure", place.name() + ": " + doubt))));
    Page page = new Page("LCD: " + runs.size() + " runs compared");
    warnings.stream().map(Warning::message).map(spelling).forEach(page::warning);
    standings.addTo(page);
    page.heading("Results")
        .table(
            sideBySide(
                runs,
                RunRecord::summary,
                value -> value instanceof Double real ? Text.rounded(real, 4) : Text.of(value)));

    List<List<String>> settings = sideBySide(runs, run -> run.config().all().asMap(), Text::of);
    settings.removeIf(row -> row.stream().skip(1).distinct().count() == 1);
    page.heading("Settings that differ");
    if (settings.size() > 1) {
      page.table(settings);
    } else {
      page.paragraph("None.");
    }
    Curves curves = new Curves(epochs);
    curves.addLearning(page);
    curves.addWork(page.heading("Work"));
    page.write(file);
    return warnings;
  }

  /** A row for each key and a column for each run, under a header. */
  private static List<List<String>> sideBySide(
      Map<String, RunRecord> runs,
      Function<RunRecord, Map<String, Object>> values,
      Function<@Nullable Object, String> spelling) {
    List<Map<String, Object>> columns = runs.values().stream().map(values).toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(Stream.concat(Stream.of(""), runs.keySet().stream()).toList());
    columns.stream()
        .flatMap(column -> column.keySet().stream())
        .distinct()
        .forEach(
            key ->
                rows.add(
                    Stream.concat(
                            Stream.of(key),
                            columns.stream().map(column -> spelling.apply(column.get(key))))
                        .toList()));
    return rows;
  }
}
