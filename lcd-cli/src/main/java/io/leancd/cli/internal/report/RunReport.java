package io.leancd.cli.internal.report;

import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Page;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One run's report.html. */
public final class RunReport {
  private RunReport() {}

  /**
   * Writes the page, and returns the warnings that it shows.
   *
   * @param probe absent if the model or the data are not at hand; their sections are then left out
   */
  public static List<String> write(RunRecord run, Optional<ModelProbe> probe, Path file) {
    List<String> warnings = new ArrayList<>(run.warnings());
    probe.ifPresent(found -> warnings.addAll(found.warnings()));
    Page page = new Page("LCD run " + run.name());
    warnings.forEach(page::warning);
    if (probe.isEmpty() && run.model().isPresent()) {
      page.warning(
          "The training data were not at hand, so samples and hidden units are not shown.");
    }
    page.table(pairs("Result", run.summary()));
    Curves curves = new Curves(Map.of("", run.epochs()));
    if (!run.epochs().isEmpty()) {
      curves.addLearning(page.heading("Learning curves"));
    }
    probe.ifPresent(found -> found.addTo(page));
    if (!run.epochs().isEmpty()) {
      curves.addWork(page.heading("Work saved").paragraph(workSaved(run)));
    }
    page.heading("Settings").table(pairs("Key", run.config().all().asMap()));
    page.write(file);
    return warnings;
  }

  private static String workSaved(RunRecord run) {
    String samplers =
        run.epochs().stream()
            .map(epoch -> Text.of(epoch.values().get("sampler")))
            .filter(name -> !name.isEmpty())
            .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(used -> used.getKey() + " " + used.getValue())
            .collect(Collectors.joining(", "));
    double avoided = run.total("multiply_adds_avoided");
    double plain = avoided + run.total("multiply_adds");
    return plain == 0
        ? "This trainer did not count its Gibbs steps' work."
        : "Gibbs sampling avoided %s%% of the multiply-adds that full sums would take. Epochs by sampler: %s."
            .formatted(Text.rounded(100 * avoided / plain, 3), samplers);
  }

  private static List<List<String>> pairs(String header, Map<String, Object> values) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of(header, "Value")));
    values.forEach((key, value) -> rows.add(List.of(key, Text.of(value))));
    return rows;
  }
}
