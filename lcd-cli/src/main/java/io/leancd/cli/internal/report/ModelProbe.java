package io.leancd.cli.internal.report;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.TrainingData;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sections of a report that run the model: samples, and hidden units on training rows. Rows,
 * samples and steps are bounded so that this stays cheap beside training.
 */
public final class ModelProbe {
  private static final int MOST_ROWS = 5000;

  /** Of those, the rows that are given to the model, or searched for components. */
  private static final int MOST_ROWS_PROBED = 500;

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
  private final Energies energies;

  private record Drawn(float[][] values, DataSet samples, int steps, Neighbours neighbours) {}

  /** Does the work. */
  public ModelProbe(
      Model model, TrainingData data, Settings settings, Plugins plugins, Monitor monitor) {
    this.model = model;
    training = data.training();
    // These stay packed if they are binary, and are read one at a time.
    rows = some(training, Picks.fitting(MOST_ROWS, training.columns() / 8));
    Set<String> keys =
        Inference.knownSettings(plugins).stream().map(Setting::key).collect(Collectors.toSet());
    Inference inference =
        Inference.of(model)
            .plugins(plugins)
            .settings(settings.filter(keys::contains))
            .monitor(monitor);

    int widest =
        Math.max(
            training.columns(),
            model.layers().stream().mapToInt(Rbm::hiddenSize).max().orElseThrow());
    int probed = Picks.fitting(MOST_ROWS_PROBED, widest);
    for (int layer = 0; layer < model.layers().size(); layer++) {
      float[][] probabilities = inference.layer(layer).transform(some(rows, probed));
      activities.add(new Activity(Activity.unitsOf(model, layer), DataSet.of(probabilities)));
    }

    int count = settings.get(RunConfig.REPORT_SAMPLES);
    drawn =
        count == 0
            ? Optional.empty()
            : Optional.of(draw(inference, Picks.fitting(count, training.columns()), settings));

    // Binary samples and rows of probabilities have energies on different scales.
    boolean alike = training.isBinary() || model.bottom().visible().isContinuous();
    Function<Optional<DataSet>, double[]> energiesOf =
        group -> group.map(all -> inference.freeEnergy(some(all, probed))).orElse(new double[0]);
    energies =
        new Energies(
            energiesOf.apply(Optional.of(rows)),
            energiesOf.apply(data.validation().map(DataSet.class::cast)),
            energiesOf.apply(drawn.filter(found -> alike).map(Drawn::samples)));
  }

  private static DataSet some(DataSet rows, int most) {
    return Picks.byWeight(rows, most);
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
            .or(inference::fittedSteps)
            .orElse(
                (int)
                    Math.max(
                        FEWEST_STEPS, Math.min(MOST_STEPS, SHARE_OF_TRAINING * trained / count)));
    float[][] values = inference.sampleSteps(steps).sample(count);
    DataSet samples = DataSet.of(values);
    return new Drawn(
        values, samples, steps, new Neighbours(model.bottom().visible(), training, samples));
  }

  List<String> warnings() {
    return Stream.of(
            activities.stream().flatMap(activity -> activity.warnings().stream()),
            energies.warning().stream(),
            drawn.flatMap(found -> found.neighbours().warning()).stream())
        .flatMap(warnings -> warnings)
        .toList();
  }

  void addTo(Page page) {
    List<List<String>> alphabets = training.preprocessing().alphabets();
    if (!alphabets.isEmpty()) {
      LetterMaps.addTo(page, model.bottom(), alphabets);
    }
    training.imageShape().ifPresent(shape -> Filters.addTo(page, model, shape));
    drawn.ifPresent(found -> addSamples(page, found));
    page.heading("Overfitting and copying").paragraph(energies.verdict());
    drawn.ifPresent(found -> page.paragraph(found.neighbours().explanation()));
    page.chart(energies.chart());
    drawn.ifPresent(found -> page.chart(found.neighbours().chart()));
    page.heading("Hidden-unit activity")
        .paragraph("How often each unit is on, over a sample of the training rows.");
    activities.forEach(activity -> page.chart(activity.chart()));
  }

  private void addSamples(Page page, Drawn found) {
    page.heading("Samples")
        .paragraph(
            "Each is the state of its own chain after %s Gibbs steps from noise. %s"
                .formatted(
                    found.steps(),
                    Inference.of(model)
                        .fittedSteps()
                        .map("The model was fitted to chains of %s."::formatted)
                        .orElse(
                            "A model that mixes slowly needs more: give 'lcd report' a larger"
                                + " --steps.")));
    SampleDisplay.addTo(page, training, rows, found.samples());
    Agreement.addTo(page, model.bottom().visible(), rows, found.samples());
    float[][] real =
        Picks.values(
            rows, Picks.evenly(rows.rows(), Picks.fitting(MOST_ROWS_PROBED, rows.columns())));
    new Components(real).addTo(page, real, found.values());
  }
}
