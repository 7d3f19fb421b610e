package io.leancd.cli.internal.report;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.ImageShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sections of a report that run the model: samples, and hidden units on training rows. Rows,
 * samples and steps are bounded so that this stays cheap beside training.
 */
public final class ModelProbe {
  private static final int MOST_ROWS = 5000;
  private static final int TABLE_ROWS = 8;
  private static final int TABLE_COLUMNS = 40;
  private static final int MOST_ROWS_TRANSFORMED = 500;

  /** The most floats in any one array of rows. */
  private static final int MOST_CELLS = 1 << 22;

  /**
   * Sampling takes this share of the Gibbs steps that training took, within the next two bounds.
   */
  private static final double SHARE_OF_TRAINING = 0.1;

  private static final int FEWEST_STEPS = 50;
  private static final int MOST_STEPS = 5000;

  private final Model model;
  private final Data training;
  private final DataSet rows;
  private final List<Activity> activities = new ArrayList<>();
  private final Optional<Drawn> drawn;

  private record Drawn(DataSet samples, int steps, Neighbours neighbours) {}

  /** Does the work. */
  public ModelProbe(
      Model model, Data training, Settings settings, Plugins plugins, Monitor monitor) {
    this.model = model;
    this.training = training;
    rows =
        training.select(
            Picks.atRandom(training.rows(), fitting(MOST_ROWS, training.columns() / 8)));
    Set<String> keys =
        Inference.knownSettings(plugins).stream().map(Setting::key).collect(Collectors.toSet());
    Inference inference =
        Inference.of(model)
            .plugins(plugins)
            .settings(settings.filter(keys::contains))
            .monitor(monitor);
    for (int layer = 0; layer < model.layers().size(); layer++) {
      int count =
          fitting(
              MOST_ROWS_TRANSFORMED,
              Math.max(training.columns(), model.layers().get(layer).hiddenSize()));
      float[][] probabilities =
          inference
              .set("transform.layer", layer)
              .transform(rows.select(Picks.evenly(rows.rows(), count)));
      activities.add(new Activity(Activity.unitsOf(model, layer), DataSet.of(probabilities)));
    }
    int count = fitting(settings.get(RunConfig.REPORT_SAMPLES), training.columns());
    drawn = count == 0 ? Optional.empty() : Optional.of(draw(inference, count, settings));
  }

  private static int fitting(int most, int cellsEach) {
    return Math.min(most, MOST_CELLS / Math.max(1, cellsEach));
  }

  /** Chains that began at training rows would look like copies of them, so they begin at noise. */
  private Drawn draw(Inference inference, int count, Settings settings) {
    double trained =
        (double) settings.get(TrainingSettings.EPOCHS)
            * training.rows()
            * settings.get(TrainingSettings.K);
    int steps =
        settings
            .find(RunConfig.REPORT_STEPS)
            .orElse(
                (int)
                    Math.max(
                        FEWEST_STEPS, Math.min(MOST_STEPS, SHARE_OF_TRAINING * trained / count)));
    DataSet samples = DataSet.of(inference.set("sample.steps", steps).sample(count));
    return new Drawn(
        samples, steps, new Neighbours(model.bottom().visible().type(), training, samples));
  }

  List<String> warnings() {
    return Stream.concat(
            activities.stream().flatMap(activity -> activity.warnings().stream()),
            drawn.flatMap(found -> found.neighbours().warning()).stream())
        .toList();
  }

  void addTo(Page page) {
    List<List<String>> alphabets = training.preprocessing().alphabets();
    if (!alphabets.isEmpty()) {
      Pictures.addLetterMaps(page, model.bottom(), alphabets);
    }
    training.imageShape().ifPresent(shape -> Pictures.addFilters(page, model, shape));
    drawn.ifPresent(
        found -> {
          addSamples(page, found);
          Agreement.addTo(page, model.bottom().visible(), rows, found.samples());
          found.neighbours().addTo(page);
        });
    page.heading("Hidden-unit activity")
        .paragraph("How often each unit is on, over a sample of the training rows.");
    activities.forEach(activity -> page.chart(activity.chart()));
  }

  /** Real rows stand beside the samples only if they are images: others may be people's records. */
  private void addSamples(Page page, Drawn found) {
    page.heading("Samples")
        .paragraph(
            "Each is the state of its own chain after %s Gibbs steps from noise. Slowly mixing models need more: raise report.steps."
                .formatted(found.steps()));
    Optional<ImageShape> image = training.imageShape();
    if (image.isPresent()) {
      int shown = Pictures.samplesShown(image.get());
      Pictures.addSamples(
          page, inOwnUnits(found.samples(), shown), inOwnUnits(rows, shown), image.get());
    } else {
      addSampleTable(page, found.samples());
    }
  }

  private void addSampleTable(Page page, DataSet samples) {
    int width = Math.min(TABLE_COLUMNS, training.columnNames().size());
    List<List<String>> table = new ArrayList<>(List.of(training.columnNames().subList(0, width)));
    float[] units = new float[samples.columns()];
    for (int row = 0; row < Math.min(TABLE_ROWS, samples.rows()); row++) {
      samples.copyValues(row, units);
      table.add(training.preprocessing().spell(units).subList(0, width));
    }
    page.paragraph(
            "The first %s samples, in %s of their %s columns:"
                .formatted(table.size() - 1, width, training.columnNames().size()))
        .table(table);
  }

  private float[][] inOwnUnits(DataSet source, int most) {
    float[][] chosen = new float[Math.min(most, source.rows())][source.columns()];
    for (int row = 0; row < chosen.length; row++) {
      source.copyValues(row, chosen[row]);
      chosen[row] = training.preprocessing().restore(chosen[row]);
    }
    return chosen;
  }
}
