package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.infer.Features;
import io.leancd.core.internal.infer.FreeEnergies;
import io.leancd.core.internal.infer.Imputation;
import io.leancd.core.internal.infer.InferenceJob;
import io.leancd.core.internal.infer.InferenceSettings;
import io.leancd.core.internal.infer.Mutants;
import io.leancd.core.internal.infer.Samples;
import io.leancd.core.internal.train.PcdTrainer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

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
 * and {@link CancellationException} if the monitor cancels or the thread is interrupted. The lazy
 * forms work as their stream is read, in memory for a few rows, and their streams need no closing.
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
    return transformLazily(rows).toArray(float[][]::new);
  }

  public Stream<float[]> transformLazily(DataSet rows) {
    return new Features(open(), rows).stream();
  }

  /**
   * Each row's free energy, in nats: {@code log P(row) = −F − log Z}. For a stack it is the
   * variational free energy, so that this is a lower bound.
   */
  public double[] freeEnergy(float[][] rows) {
    return freeEnergy(DataSet.of(rows));
  }

  public double[] freeEnergy(DataSet rows) {
    try (InferenceJob job = open()) {
      return FreeEnergies.of(job, rows);
    }
  }

  /**
   * For each visible unit, the free energy of the reference with one change: that unit flipped or,
   * if it is categorical, made its column's state. Under an RBM all together take the time of one
   * dense row; under a stack each takes that of a row.
   *
   * @param reference a row of 0 and 1
   */
  public double[] freeEnergyOfMutants(float[] reference) {
    try (InferenceJob job = open()) {
      return FreeEnergies.ofMutants(job, new Mutants(reference, model.bottom().visible()));
    }
  }

  /**
   * The length of the chains that the model was fitted to, if they restarted in training. {@link
   * #sample} takes so many steps unless {@code sample.steps} is set.
   */
  public Optional<Integer> fittedSteps() {
    return PcdTrainer.restartedSteps(model);
  }

  /** Rows drawn by Gibbs sampling, as the {@code sample.*} settings say. */
  public float[][] sample(int count) {
    return sampleLazily(count).toArray(float[][]::new);
  }

  public Stream<float[]> sampleLazily(int count) {
    return new Samples(open(), count, start).stream();
  }

  /**
   * The rows with each NaN replaced by its expected value given the row's known cells, or with
   * {@code impute.draw} by a draw. A missing categorical cell is NaN in all of its units.
   */
  public float[][] impute(float[][] rows) {
    return impute(DataSet.of(rows));
  }

  public float[][] impute(DataSet rows) {
    return imputeLazily(rows).toArray(float[][]::new);
  }

  public Stream<float[]> imputeLazily(DataSet rows) {
    return new Imputation(open(), rows).stream();
  }

  private InferenceJob open() {
    return InferenceJob.open(model, context, monitor);
  }
}
