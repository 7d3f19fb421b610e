package io.leancd.cli;

import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.report.ModelProbe;
import io.leancd.cli.internal.report.RunRecord;
import io.leancd.cli.internal.report.RunReport;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.core.Verdict;
import io.leancd.datasets.TrainingData;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The brief check with which {@code lcd train} ends, and its report, for a training that has no
 * folder. Immutable.
 */
public final class Report {
  private final RunRecord run;
  private final ModelProbe probe;

  private Report(RunRecord run, ModelProbe probe) {
    this.run = run;
    this.probe = probe;
  }

  /** The settings that say how many samples the report draws, and how. */
  public static List<Setting<?>> knownSettings() {
    return List.of(RunConfig.REPORT_SAMPLES, RunConfig.REPORT_STEPS);
  }

  /**
   * Judges a model and its learning curves, and tells the monitor of what is wrong.
   *
   * @param settings those that {@code Training.resolve} gave, and any of {@link #knownSettings}
   * @param epochs as the training's monitor heard them
   */
  public static Report of(
      String name,
      Model model,
      TrainingData data,
      Settings settings,
      List<EpochReport> epochs,
      Plugins plugins,
      Monitor monitor) {
    RunRecord run =
        new RunRecord(
            name,
            new RunConfig(settings.overriddenBy(data.settings())),
            List.copyOf(epochs),
            Optional.of(model));
    run.warnings().forEach(warning -> warning.tell(monitor));
    return new Report(run, new ModelProbe(model, data, run.config().all(), plugins, monitor));
  }

  public Verdict verdict() {
    return probe.verdict();
  }

  /**
   * A page that needs no other file.
   *
   * @param spelling puts the settings that a message names into the words of the caller's users
   */
  public String html(UnaryOperator<String> spelling) {
    return RunReport.page(run, Optional.of(probe), spelling).html();
  }
}
