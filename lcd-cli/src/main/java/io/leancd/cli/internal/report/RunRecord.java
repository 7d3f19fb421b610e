package io.leancd.cli.internal.report;

import io.leancd.api.BadInputException;
import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import io.leancd.api.Model;
import io.leancd.api.Warning;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.describe.ModelDescription;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.cli.internal.run.RunFolder;
import io.leancd.core.ModelFiles;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a report can know of a run without its data.
 *
 * @param model absent until the run has finished
 */
public record RunRecord(
    String name, RunConfig config, List<EpochReport> epochs, Optional<Model> model) {
  /** The measures of fit. Each may also have been taken on validation rows. */
  static final List<String> MEASURES =
      List.of(
          Metrics.CLASS_ERROR,
          Metrics.RECONSTRUCTION_ERROR,
          Metrics.PSEUDO_LIKELIHOOD,
          Metrics.LOG_LIKELIHOOD);

  static RunRecord read(RunFolder folder) {
    if (!folder.hasRun() && folder.hasSearch()) {
      throw new BadInputException(
          "The search in %s has not ended; finish it with: %s"
              .formatted(folder.path(), folder.resumeCommand()));
    }
    if (!folder.hasRun()) {
      throw new BadInputException(
          "%s is not a run's folder: it holds no config.yaml. Name a folder that 'lcd train' wrote."
              .formatted(folder.path()));
    }
    return of(folder, Optional.of(folder.model()).filter(Files::exists).map(ModelFiles::load));
  }

  /** Spares reading a model that is at hand. */
  public static RunRecord of(RunFolder folder, Optional<Model> model) {
    String name = Text.of(folder.path().toAbsolutePath().normalize().getFileName());
    return new RunRecord(name, folder.readConfig(), folder.metrics().read(), model);
  }

  /** The model's shape, the time that it took, and the last value of each measure of its fit. */
  public Map<String, Object> summary() {
    Map<String, Object> summary =
        new LinkedHashMap<>(model.map(ModelDescription::shape).orElse(Map.of()));
    summary.put("epochs", epochs.size());
    summary.put(Metrics.SECONDS, Math.round(1000 * total(Metrics.SECONDS)) / 1000.0);
    // An upper layer's figures are those of its own RBM, and not of the data.
    lastStage()
        .map(Stage::name)
        .filter(stage -> !stage.isEmpty())
        .ifPresent(stage -> summary.put(Metrics.STAGE, stage));
    for (String figure : MEASURES) {
      for (String name : List.of(figure, Metrics.VALIDATION + figure)) {
        last(name).ifPresent(value -> summary.put(name, value));
      }
    }
    return summary;
  }

  /** A figure's last value in the last stage. */
  OptionalDouble last(String figure) {
    return lastStage().map(stage -> stage.last(figure)).orElse(OptionalDouble.empty());
  }

  private Optional<Stage> lastStage() {
    return Stage.split(epochs).stream().reduce((earlier, later) -> later);
  }

  public List<Warning> warnings() {
    List<Warning> warnings = new ArrayList<>(CurveWarnings.of(epochs, config.all()));
    if (model.isEmpty()) {
      warnings.add(
          0, new Warning("unfinished", "This run has not finished, so it has no model yet."));
    }
    return warnings;
  }

  /** The sum of a figure over all epochs. */
  double total(String figure) {
    return epochs.stream().mapToDouble(epoch -> epoch.number(figure).orElse(0)).sum();
  }
}
