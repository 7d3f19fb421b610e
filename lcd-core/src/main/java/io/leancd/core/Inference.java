package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.infer.Imputation;
import io.leancd.core.internal.infer.InferenceJob;
import io.leancd.core.internal.infer.InferenceSettings;
import io.leancd.core.internal.infer.RowFunctions;
import io.leancd.core.internal.infer.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Puts a trained model to work: features, free energies, samples and imputation.
 *
 * <pre>{@code
 * float[][] features = Inference.of(model).transform(rows);
 * float[][] samples = Inference.of(model).set("sample.steps", 5000).sample(100);
 * }</pre>
 *
 * <p>Immutable, so any number of calls may run at once. Each runs on the calling thread and on
 * helpers that have ended when it returns. The model, the rows, the settings and the seed decide a
 * result's bits; the sampler and the number of threads do not. Rows have a cell for each visible
 * unit, so categorical ones are one-hot; their weights play no part.
 *
 * <p>Each job throws {@link BadInputException} for bad rows or settings, before it gives any row,
 * and {@link CancellationException} if the monitor cancels. The forms that take a consumer need
 * memory for only a few rows: they hand it a new array for each, in order, on the calling thread.
 */
public final class Inference {
  private final Model model;
  private final EngineContext context;
  private final Monitor monitor;
  private final Optional<DataSet> start;

  private Inference(Model model, EngineContext context, Monitor monitor, Optional<DataSet> start) {
    this.model = model;
    this.context = context;
    this.monitor = monitor;
    this.start = start;
  }

  /** A model of several layers needs lcd-dbn on the class path. */
  public static Inference of(Model model) {
    return new Inference(
        model,
        new EngineContext(Settings.defaults(), Plugins.installed()),
        Monitor.SILENT,
        Optional.empty());
  }

  /** Every setting that may be given with these plugins. */
  public static List<Setting<?>> knownSettings(Plugins plugins) {
    return InferenceSettings.known(plugins);
  }

  /** Adds settings, which replace earlier ones with the same keys. */
  public Inference settings(Settings settings) {
    return new Inference(
        model, context.with(context.settings().overriddenBy(settings)), monitor, start);
  }

  public Inference set(String key, Object value) {
    return settings(Settings.defaults().with(key, value));
  }

  public Inference monitor(Monitor monitor) {
    return new Inference(model, context, monitor, start);
  }

  /** The plugins to choose from, in place of those on the class path. */
  public Inference plugins(Plugins plugins) {
    return new Inference(model, new EngineContext(context.settings(), plugins), monitor, start);
  }

  /**
   * Makes {@link #sample} begin its chains at these rows, in turn, and not at noise. The columns of
   * {@code sample.hold} stay as they begin. A NaN cell begins at noise and is never held.
   */
  public Inference startingFrom(DataSet rows) {
    return new Inference(model, context, monitor, Optional.of(rows));
  }

  /** Each row's hidden probabilities; in a stack, those of the layer {@code transform.layer}. */
  public float[][] transform(float[][] rows) {
    return transform(DataSet.of(rows));
  }

  public float[][] transform(DataSet rows) {
    return collect(out -> transform(rows, out));
  }

  public void transform(DataSet rows, Consumer<float[]> out) {
    try (InferenceJob job = open()) {
      RowFunctions.transform(job, rows, out);
    }
  }

  /** Each row's free energy under an RBM, in nats: {@code log P(row) = −F − log Z}. */
  public double[] freeEnergy(float[][] rows) {
    return freeEnergy(DataSet.of(rows));
  }

  public double[] freeEnergy(DataSet rows) {
    try (InferenceJob job = open()) {
      return RowFunctions.freeEnergy(job, rows);
    }
  }

  /** Rows drawn by Gibbs sampling, as the {@code sample.*} settings say. */
  public float[][] sample(int count) {
    return collect(out -> sample(count, out));
  }

  public void sample(int count, Consumer<float[]> out) {
    try (InferenceJob job = open()) {
      Samples.draw(job, count, start, out);
    }
  }

  /**
   * The rows with each NaN replaced by its expected value given the row's known cells, or with
   * {@code impute.draw} by a draw. A missing categorical cell is NaN in all of its units.
   */
  public float[][] impute(float[][] rows) {
    return impute(DataSet.of(rows));
  }

  public float[][] impute(DataSet rows) {
    return collect(out -> impute(rows, out));
  }

  public void impute(DataSet rows, Consumer<float[]> out) {
    try (InferenceJob job = open()) {
      new Imputation(job, rows).run(out);
    }
  }

  private InferenceJob open() {
    return InferenceJob.open(model, context, monitor);
  }

  private static float[][] collect(Consumer<Consumer<float[]>> producer) {
    List<float[]> rows = new ArrayList<>();
    producer.accept(rows::add);
    return rows.toArray(float[][]::new);
  }
}
