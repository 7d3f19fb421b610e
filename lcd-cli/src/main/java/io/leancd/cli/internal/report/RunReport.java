package io.leancd.cli.internal.report;

import io.leancd.api.Metrics;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.Warning;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.Verdict;
import io.leancd.datasets.DataSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run's report.html. */
public final class RunReport {
  private RunReport() {}

  /**
   * The page, which opens with the verdict.
   *
   * @param probe absent if the model or the data are not at hand; their sections are then left out
   */
  public static Page page(
      RunRecord run, Optional<ModelProbe> probe, UnaryOperator<String> spelling) {
    Page page = new Page("LCD run " + run.name());
    Optional<Verdict> verdict = probe.map(ModelProbe::verdict);
    verdict.ifPresent(found -> page.heading("Verdict").paragraph(found.summary()));
    Stream.concat(
            verdict.stream().flatMap(found -> found.warnings().stream()), run.warnings().stream())
        .map(Warning::message)
        .map(spelling)
        .forEach(page::warning);
    verdict.ifPresent(
        found -> found.findings().values().stream().map(spelling).forEach(page::paragraph));
    run.model().ifPresent(model -> page.heading("The run").paragraph(inWords(model, run)));
    if (probe.isEmpty() && run.model().isPresent()) {
      page.warning(
          "The training data were not at hand, so samples and hidden units are not shown.");
    }
    addMeasures(page, run);
    Curves curves = new Curves(Map.of("", run.epochs()));
    if (!run.epochs().isEmpty()) {
      curves.addLearning(page);
    }
    probe.ifPresent(found -> found.addTo(page));
    if (!run.epochs().isEmpty()) {
      curves.addWork(page.heading("Work saved").paragraph(workSaved(run)));
    }
    return page.heading("Settings").table(settings(run));
  }

  private static String inWords(Model model, RunRecord run) {
    Units visible = model.bottom().visible();
    return "%s of %s and %s hidden units, trained by %s on %s: %s epochs in %s s."
        .formatted(
            model.kind(),
            visible.categories().isEmpty()
                ? visible.size()
                    + " "
                    + visible.type().name().toLowerCase(Locale.ROOT)
                    + " visible units"
                : visible.categories().size()
                    + " categorical columns ("
                    + visible.size()
                    + " states in all)",
            model.layers().stream()
                .map(Rbm::hiddenSize)
                .map(String::valueOf)
                .collect(Collectors.joining(" + ")),
            run.config().all().get(TrainingSettings.TRAINER),
            run.config().all().find(DataSettings.PATH).orElse("").replaceFirst(".*[/\\\\]", ""),
            run.epochs().size(),
            Text.rounded(run.total(Metrics.SECONDS), 3));
  }

  private static void addMeasures(Page page, RunRecord run) {
    List<List<String>> rows = new ArrayList<>();
    for (String figure : RunRecord.MEASURES) {
      List<OptionalDouble> values =
          List.of(run.last(figure), run.last(Metrics.VALIDATION + figure));
      if (values.stream().anyMatch(OptionalDouble::isPresent)) {
        rows.add(
            Stream.concat(
                    Stream.of(figure.replace('_', ' ')),
                    values.stream()
                        .map(
                            value ->
                                value.isPresent() ? Text.rounded(value.getAsDouble(), 4) : "–"))
                .toList());
      }
    }
    if (!rows.isEmpty()) {
      rows.add(0, List.of("Last measured", "Training", "Validation"));
      page.table(rows);
    }
  }

  private static String workSaved(RunRecord run) {
    String samplers =
        run.epochs().stream()
            .map(epoch -> Text.of(epoch.values().get(Metrics.SAMPLER)))
            .filter(name -> !name.isEmpty())
            .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(used -> used.getKey() + " in " + used.getValue())
            .collect(Collectors.joining(", "));
    double avoided = run.total(Metrics.MULTIPLY_ADDS_AVOIDED);
    double plain = avoided + run.total(Metrics.MULTIPLY_ADDS);
    return plain == 0
        ? "This trainer did not count its Gibbs steps' work."
        : "Gibbs sampling avoided %s%% of the multiply-adds that full sums would take. The sampler was %s of the epochs."
            .formatted(Text.rounded(100 * avoided / plain, 3), samplers);
  }

  private static List<List<String>> settings(RunRecord run) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("Key", "Value")));
    run.config().all().asMap().forEach((key, value) -> rows.add(List.of(key, Text.of(value))));
    return rows;
  }
}
