package io.leancd.cli.internal.report;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Plot;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.page.Chart;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.core.Check;
import io.leancd.core.HiddenUnits;
import io.leancd.core.Inference;
import io.leancd.core.Verdict;
import io.leancd.datasets.Data;
import io.leancd.datasets.Preprocessing;
import io.leancd.datasets.TrainingData;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The brief check of a run's model, and the sections of a report that show it. */
public final class ModelProbe {
  /**
   * Sampling takes this share of the Gibbs steps that training took, within the next two bounds.
   */
  private static final double SHARE_OF_TRAINING = 0.05;

  private static final int FEWEST_STEPS = 100;
  private static final int MOST_STEPS = 2000;

  /** The samples to judge if the report shows none. */
  private static final int UNSHOWN_SAMPLES = 400;

  /** Rows on which hidden units are judged; a tenth as many if they may have gaps to sum. */
  private static final int MOST_ROWS = 5000;

  private final Model model;
  private final Inference inference;
  private final Data training;
  private final boolean showsSamples;
  private final Verdict verdict;

  /** Does the work, and tells the monitor of what is wrong. */
  public ModelProbe(
      Model model, TrainingData data, Settings settings, Plugins plugins, Monitor monitor) {
    this.model = model;
    training = data.training();
    inference =
        Inference.of(model).settings(settings.filter(TrainingSettings.THREADS.key()::equals));
    showsSamples = settings.get(RunConfig.REPORT_SAMPLES) > 0;
    int samples = showsSamples ? settings.get(RunConfig.REPORT_SAMPLES) : UNSHOWN_SAMPLES;
    double trained =
        (double) settings.get(TrainingSettings.EPOCHS)
            * training.rows()
            * settings.get(TrainingSettings.K);
    Set<String> keys =
        Check.knownSettings(plugins).stream().map(Setting::key).collect(Collectors.toSet());
    Check check =
        Check.against(training)
            .brief()
            .plugins(plugins)
            .monitor(monitor)
            .settings(settings.filter(keys::contains))
            .set("check.samples", samples)
            .set(
                "check.steps",
                (int)
                    Math.max(
                        FEWEST_STEPS, Math.min(MOST_STEPS, SHARE_OF_TRAINING * trained / samples)));
    check =
        settings.has(RunConfig.REPORT_STEPS)
            ? check.set("sample.steps", settings.get(RunConfig.REPORT_STEPS))
            : check;
    verdict = data.validation().map(check::heldOut).orElse(check).judge(model);
  }

  public Verdict verdict() {
    return verdict;
  }

  void addTo(Page page) {
    training
        .imageShape()
        .ifPresentOrElse(shape -> Filters.addTo(page, model, shape), () -> addHiddenUnits(page));
    if (verdict.samples().isEmpty()) {
      return;
    }
    if (showsSamples) {
      SampleDisplay.addTo(
          page.heading("Samples"),
          training,
          Picks.byWeight(training, SampleDisplay.MOST_PICTURES),
          verdict.samples().orElseThrow());
      addPlots(
          page,
          "samples",
          "Data against model",
          "A good model keeps the points near the diagonal, up to the noise of so few samples."
              + " Along the data's principal components, it has the data's peaks.");
    }
    addPlots(
        page,
        "overfitting",
        "Overfitting and copying",
        "Samples that lie to the left of the training rows in distance are copying them; samples to"
            + " the right are noisier than the data.");
    addPlots(
        page,
        "features",
        "Hidden-unit activity",
        "Each unit's mean state, over a sample of the training rows.");
  }

  private void addHiddenUnits(Page page) {
    Preprocessing columns = training.preprocessing();
    DataSet rows =
        Picks.byWeight(
            training,
            Picks.fitting(
                training.isBinary() ? MOST_ROWS : MOST_ROWS / 10, training.columns() / 8));
    HiddenUnits units = inference.hiddenUnits(rows);
    if (!columns.hasSequences()) {
      StrongestColumns.addTo(page, units, columns.unitNames());
      return;
    }
    if (model.layers().size() == 1) {
      ContactMap.addTo(page, model.bottom(), columns.sites(), () -> inference.contacts(rows));
    }
    Logos.addTo(page, units, columns);
  }

  private void addPlots(Page page, String topic, String heading, String explanation) {
    page.heading(heading).paragraph(explanation);
    verdict.plots().stream()
        .filter(plot -> plot.topic().equals(topic))
        .map(ModelProbe::chart)
        .map(
            chart ->
                topic.equals("features") && !model.bottom().hiddenType().isContinuous()
                    ? chart.acrossX(0, 1)
                    : chart)
        .forEach(page::chart);
  }

  private static Chart chart(Plot plot) {
    if (!plot.paired()) {
      return Chart.histogram(plot.title(), plot.unit(), plot.groups());
    }
    List<Map.Entry<String, double[]>> sides = List.copyOf(plot.groups().entrySet());
    return Chart.agreement(
        plot.title(),
        sides.get(0).getKey(),
        sides.get(0).getValue(),
        sides.get(1).getKey(),
        sides.get(1).getValue());
  }
}
