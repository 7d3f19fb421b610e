package io.leancd.core.internal.plan;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Metrics;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.LogZOptions;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.stages.StageKeys;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What is measured after each epoch, and when that ends training. */
public record Monitoring(
    Optional<Integer> rows,
    int likelihoodEvery,
    LogZOptions logZ,
    Optional<Integer> patience,
    Optional<String> metric) {
  private static final Setting<Integer> ROWS =
      Setting.integer(
              "monitor.rows",
              "Training and validation rows measured after each epoch; 1 in 250 of the training"
                  + " rows unless set, 0 for none",
              0,
              Integer.MAX_VALUE)
          .neutral();

  private static final Setting<Integer> LIKELIHOOD_EVERY =
      Setting.integer(
              "monitor.likelihood-every",
              "Epochs between measurements of the log-likelihood; 0 for never",
              0,
              Integer.MAX_VALUE)
          .orElse(0)
          .neutral();

  // Not neutral: early stopping may read the likelihood that these decide.
  private static final Setting<Integer> RUNS =
      Setting.integer(
              "monitor.ais-runs", "Annealing runs of a likelihood during training", 10, 100_000)
          .orElse(100);

  private static final Setting<Integer> TEMPERATURES =
      Setting.integer("monitor.ais-temperatures", "Steps of each of those runs", 1, 10_000_000)
          .orElse(2000);

  private static final Setting<Integer> PATIENCE =
      Setting.integer(
          "early-stopping.patience",
          "Stop after this many epochs without a better validation figure, and keep the best model",
          1,
          Integer.MAX_VALUE);

  private static final Setting<String> METRIC =
      Setting.choice(
          "early-stopping.metric",
          "The validation figure to watch; class_error if a target is to be predicted, else"
              + " pseudo_likelihood unless cells are fractional",
          Metrics.PSEUDO_LIKELIHOOD,
          Metrics.LOG_LIKELIHOOD,
          Metrics.RECONSTRUCTION_ERROR,
          Metrics.CLASS_ERROR);

  static List<Setting<?>> all() {
    return List.of(ROWS, LIKELIHOOD_EVERY, RUNS, TEMPERATURES, PATIENCE, METRIC);
  }

  static Monitoring of(Settings stage) {
    return new Monitoring(
        stage.find(ROWS),
        stage.get(LIKELIHOOD_EVERY),
        new LogZOptions(
            Optional.empty(),
            stage.get(RUNS),
            stage.get(TEMPERATURES),
            stage.get(TrainingSettings.SEED)),
        stage.find(PATIENCE),
        stage.find(METRIC));
  }

  /** Refuses to begin a run whose checked rows cannot give what it is asked to measure. */
  public static void check(
      Settings run, Units visible, DataSet data, Optional<DataSet> validation) {
    boolean stops = run.asMap().keySet().stream().anyMatch(key -> key.endsWith(PATIENCE.key()));
    if (stops && validation.isEmpty()) {
      throw new BadInputException(
          "Early stopping needs validation rows; give some (`data.validation` or `data.validation-fraction`), or remove '%s'."
              .formatted(PATIENCE));
    }
    if (!stops && run.has(METRIC)) {
      throw new BadInputException(
          "Setting '%s' needs '%s'; set that too.".formatted(METRIC, PATIENCE));
    }
    Settings first = StageKeys.of(run, StageKeys.prefix(0));
    if (stops
        && first
            .find(METRIC)
            .map(Metrics.CLASS_ERROR::equals)
            .orElse(Objective.of(run).predicts())) {
      DataSet rows = validation.orElseThrow();
      if (IntStream.range(0, rows.rows())
          .allMatch(row -> Gaps.label(Gaps.cells(rows, row), visible) < 0)) {
        throw new BadInputException(
            "Stopping by class_error needs validation rows with labels of a `data.target`; give some, or choose another '%s'."
                .formatted(METRIC));
      }
    }
    boolean measures = first.get(LIKELIHOOD_EVERY) > 0;
    if (measures) {
      requireStates(data, visible, LIKELIHOOD_EVERY, "training");
    }
    if (measures || first.find(METRIC).filter(name -> name.endsWith("likelihood")).isPresent()) {
      validation.ifPresent(
          rows -> requireStates(rows, visible, measures ? LIKELIHOOD_EVERY : METRIC, "validation"));
    }
  }

  private static void requireStates(DataSet rows, Units visible, Setting<?> asking, String which) {
    if (!Density.areStates(rows, visible)) {
      throw new BadInputException(
          "Setting '%s' asks for a likelihood, which binary units give only to 0 and 1, but the %s rows have fractions; binarise them (`data.binarize`), or remove it."
              .formatted(asking, which));
    }
  }
}
