package io.leancd.core;

import com.google.common.base.Suppliers;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Cluster;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.infer.Activity;
import io.leancd.core.internal.infer.Features;
import io.leancd.core.internal.infer.GivenCells;
import io.leancd.core.internal.infer.HeldHidden;
import io.leancd.core.internal.infer.Imputation;
import io.leancd.core.internal.infer.InferenceJob;
import io.leancd.core.internal.infer.InferenceOptions;
import io.leancd.core.internal.infer.Oddness;
import io.leancd.core.internal.infer.PairTerms;
import io.leancd.core.internal.infer.Reconstructions;
import io.leancd.core.internal.infer.Samples;
import io.leancd.core.internal.infer.SamplingPlans;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.share.Range;
import io.leancd.core.internal.threads.ThreadTeam;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts a trained model to work: features, free energies, samples, imputation and prediction.
 *
 * <pre>{@code
 * float[][] features = Inference.of(model).transform(rows);
 * float[][] samples = Inference.of(model).sampleSteps(5000).sample(100);
 * }</pre>
 *
 * <p>Immutable, so any number of calls may run at once. Each runs on the calling thread and on
 * helpers that have ended when it returns. The model, the rows, the settings and the seed decide a
 * result's bits; the sampler and the number of threads do not. Rows have a cell for each visible
 * unit, so categorical ones are one-hot; their weights play no part unless a method says so. A
 * missing cell is NaN, and is summed out. A row may leave out a target's units.
 *
 * <p>Each job throws {@link BadInputException} for bad rows or settings, before it gives any row,
 * and {@link CancellationException} if the monitor cancels or the thread is interrupted. The lazy
 * forms work as their stream is read, in memory for a few rows, and their streams need no closing.
 */
public final class Inference {
  private final Model model;
  private final Supplier<PreparedModel> prepared;
  private final SamplingPlans plans;
  private final EngineContext context;
  private final Monitor monitor;
  private final Optional<DataSet> start;
  private final Supplier<Checked> checked;

  /** That of the units which {@code sample.hidden} leaves free. */
  private final Supplier<Inference> givenHidden;

  private record Checked(Settings settings, InferenceOptions options, MachineFactory machines) {}

  private Inference(
      Model model,
      Supplier<PreparedModel> prepared,
      SamplingPlans plans,
      EngineContext context,
      Monitor monitor,
      Optional<DataSet> start) {
    this.model = model;
    this.prepared = prepared;
    this.plans = plans;
    this.context = context;
    this.monitor = monitor;
    this.start = start;
    this.checked = Suppliers.memoize(this::check);
    this.givenHidden = Suppliers.memoize(this::withHiddenHeld);
  }

  /** The model is prepared once, on first use, for this object and all that are derived from it. */
  public static Inference of(Model model) {
    return new Inference(
        model,
        Suppliers.memoize(() -> PreparedModel.of(model)),
        new SamplingPlans(),
        new EngineContext(Settings.defaults(), Plugins.installed()),
        Monitor.SILENT,
        Optional.empty());
  }

  /** Every setting that may be given with these plugins. */
  public static List<Setting<?>> knownSettings(Plugins plugins) {
    return InferenceOptions.known(plugins);
  }

  /** Adds settings, which replace earlier ones with the same keys. */
  public Inference settings(Settings settings) {
    return new Inference(
        model,
        prepared,
        plans,
        context.with(context.settings().overriddenBy(settings)),
        monitor,
        start);
  }

  public Inference set(String key, Object value) {
    return settings(Settings.defaults().with(key, value));
  }

  /** The setting {@code transform.layer}: a stack's hidden layer, from 0. */
  public Inference layer(int layer) {
    return set(InferenceOptions.LAYER.key(), layer);
  }

  /** The setting {@code sample.steps}: plain Gibbs steps up to a chain's first sample. */
  public Inference sampleSteps(int steps) {
    return set(InferenceOptions.STEPS.key(), steps);
  }

  /** The setting {@code sample.temperature}. */
  public Inference temperature(double temperature) {
    return set(InferenceOptions.TEMPERATURE.key(), temperature);
  }

  /** The setting {@code impute.steps}: the Gibbs steps of burn-in. */
  public Inference imputeSteps(int steps) {
    return set(InferenceOptions.IMPUTE_STEPS.key(), steps);
  }

  /** The setting {@code seed}: it decides every random draw. */
  public Inference seed(long seed) {
    return set(TrainingSettings.SEED.key(), seed);
  }

  /** The setting {@code threads}: it changes no result. */
  public Inference threads(int most) {
    return set(TrainingSettings.THREADS.key(), most);
  }

  public Inference monitor(Monitor monitor) {
    return new Inference(model, prepared, plans, context, monitor, start);
  }

  /** The plugins to choose from, in place of those on the class path. */
  public Inference plugins(Plugins plugins) {
    return new Inference(model, prepared, plans, context.with(plugins), monitor, start);
  }

  /** Shares the chains of samples among a cluster, to the same bits. Other jobs are done here. */
  public Inference cluster(Cluster workers) {
    return new Inference(model, prepared, plans, context.with(workers), monitor, start);
  }

  /**
   * Makes {@link #sample} begin its chains at these rows, in turn, and not at noise. The columns of
   * {@code sample.hold} stay as they begin. A NaN cell begins at noise and is never held.
   */
  public Inference startingFrom(DataSet rows) {
    return new Inference(model, prepared, plans, context, monitor, Optional.of(rows));
  }

  /**
   * Checks the settings against the model and prepares that, as a service would before its first
   * request.
   *
   * @return those that were given, and the defaults of the others
   * @throws BadInputException for a setting that any job would refuse
   */
  public Settings resolve() {
    Checked own = checked.get();
    try (InferenceJob job = open()) {
      job.options().layerOf(model);
      job.options().heldOf(model.bottom().visible());
    }
    return own.settings()
        .resolve(knownSettings(context.plugins()))
        .with(InferenceOptions.STEPS, own.options().drawing().steps());
  }

  /**
   * Each row's hidden means, which for binary units are probabilities; in a stack, those of the
   * layer {@code transform.layer}. They never see a target.
   */
  public float[][] transform(float[][] rows) {
    return transform(DataSet.of(rows));
  }

  public float[][] transform(DataSet rows) {
    return transformLazily(rows).toArray(float[][]::new);
  }

  public Stream<float[]> transformLazily(DataSet rows) {
    return new Features(open(), rows, checked.get().options().layerOf(model)).stream();
  }

  /**
   * The fastest form, which hands over each row's features with its number. It does so on several
   * threads at once, in any order, and in an array that is used again.
   */
  public void transform(DataSet rows, ObjIntConsumer<float[]> features) {
    try (InferenceJob job = open()) {
      new Features(job, rows, job.options().layerOf(model)).forEach(features);
    }
  }

  /**
   * The way back from {@link #transform}: the visible units' means, given rows of hidden states or
   * probabilities.
   */
  public float[][] reconstruct(float[][] features) {
    return reconstructLazily(DataSet.of(features)).toArray(float[][]::new);
  }

  public Stream<float[]> reconstructLazily(DataSet features) {
    return Reconstructions.of(open(), features, checked.get().options().layerOf(model));
  }

  /**
   * Each row's free energy, in nats: {@code log P(row) = −F − log Z}. For a stack it is the
   * variational free energy, so that this is a lower bound.
   */
  public double[] freeEnergy(float[][] rows) {
    return freeEnergy(DataSet.of(rows));
  }

  /** One row's free energy, with the bits that it has in a batch. */
  public double freeEnergyOf(float[] row) {
    try (InferenceJob job = open()) {
      return job.freeEnergy(row);
    }
  }

  public double[] freeEnergy(DataSet rows) {
    try (InferenceJob job = open()) {
      return job.freeEnergies(rows);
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
      return job.freeEnergiesOfMutants(reference);
    }
  }

  /**
   * Rows of the model's distribution. Unless {@code sample.steps} is set, it draws them exactly, by
   * tempering, or by chains that have mixed, or else warns its monitor. The way is found once for
   * this object and all that are derived from it.
   */
  public float[][] sample(int count) {
    return sampleLazily(count).toArray(float[][]::new);
  }

  public Stream<float[]> sampleLazily(int count) {
    return sampleLazily(0, count);
  }

  /**
   * The samples numbered from {@code first}, so that they can be shared out. Consecutive ranges,
   * one after another, have the bits of one call.
   */
  public Stream<float[]> sampleLazily(int first, int count) {
    if (!checked.get().options().drawing().hidden().isEmpty()) {
      return givenHidden.get().sampleLazily(first, count);
    }
    if (context.cluster().isPresent()) {
      return new SharedSampling(model, start, context)
          .stream(context.cluster().get(), new Range(first, count), monitor);
    }
    try (InferenceJob job = open()) {
      job.warnIfItOnlyPredicts();
      return new Samples(job, Optional.empty(), first, count, start).stream();
    }
  }

  private Inference withHiddenHeld() {
    return ofAnother(
        HeldHidden.modelOf(model, checked.get().options().drawing().hidden()),
        context.settings().filter(key -> !key.equals(InferenceOptions.HIDDEN.key())));
  }

  private Inference ofAnother(Model other, Settings settings) {
    Inference fresh = of(other);
    return new Inference(
        other, fresh.prepared, fresh.plans, context.with(settings), monitor, start);
  }

  /** Samples of the rows that have these cells, in which NaN stands for one to draw. */
  public float[][] sampleGiven(float[] cells, int count) {
    return sampleGivenLazily(cells, count).toArray(float[][]::new);
  }

  public Stream<float[]> sampleGivenLazily(float[] cells, int count) {
    Units units = model.bottom().visible();
    float[] given = GivenCells.checked(cells, units);
    if (start.isPresent() || context.settings().has(InferenceOptions.HOLD)) {
      throw new BadInputException(
          "Cells are either given or held from rows to start from; leave out one.");
    }
    Optional<Model> rest = GivenCells.modelOf(model, given);
    if (rest.isEmpty()) {
      return startingFrom(DataSet.of(given))
          .set(
              InferenceOptions.HOLD.key(),
              IntStream.rangeClosed(1, units.columns()).boxed().toList())
          .sampleLazily(count);
    }
    try (InferenceJob job = open()) {
      job.warnIfItOnlyPredicts();
    }
    return ofAnother(rest.get(), context.settings())
        .sampleLazily(count)
        .map(sample -> Gaps.completed(given, sample));
  }

  /**
   * What the lowest hidden units have learnt. The rows, best the training's, count by their
   * weights.
   */
  public HiddenUnits hiddenUnits(DataSet rows) {
    try (InferenceJob job = open()) {
      return new HiddenUnits(model.bottom(), Activity.of(job, rows));
    }
  }

  /** The couplings of an RBM's columns, near these rows, which count by their weights. */
  public Contacts contacts(DataSet rows) {
    PairTerms.requireFit(model);
    try (InferenceJob job = open()) {
      PairTerms terms = new PairTerms(model.bottom(), Activity.of(job, rows).variances());
      return new Contacts(terms, terms.scores(job.sweep()));
    }
  }

  /**
   * Each row's class probabilities under a model with a target. They are exact, unless a row has
   * very many gaps.
   */
  public Predictions predict(DataSet rows) {
    try (InferenceJob job = open()) {
      return new Predictions(job.predict(rows));
    }
  }

  public Predictions predict(float[][] rows) {
    return predict(DataSet.of(rows));
  }

  /**
   * For each row, the percentage of the reference rows, by their weights, that are less probable:
   * near 0 for an odd one. With gaps, it is the mean over draws of them.
   */
  public double[] percentiles(DataSet rows, DataSet reference) {
    try (InferenceJob job = open()) {
      return new Oddness(job).percentiles(rows, reference);
    }
  }

  /**
   * For each row and column of an RBM, the log of how much likelier than the cell the column's
   * likeliest value is, given the rest of the row: 0 for that value itself, and NaN for a gap.
   */
  public float[][] surprises(DataSet rows) {
    try (InferenceJob job = open()) {
      return new Oddness(job).surprises(rows);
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
    return imputeLazily(rows).toArray(float[][]::new);
  }

  public Stream<float[]> imputeLazily(DataSet rows) {
    try (InferenceJob job = open()) {
      return new Imputation(job, rows).stream();
    }
  }

  private InferenceJob open() {
    Checked own = checked.get();
    return new InferenceJob(
        model,
        prepared.get(),
        plans,
        own.options(),
        own.machines(),
        monitor,
        ThreadTeam.of(own.options().threads(), monitor));
  }

  /** Refuses unknown keys and bad values, also those that a job will not read. */
  private Checked check() {
    List<Setting<?>> known = knownSettings(context.plugins());
    Settings given = context.settings();
    given.requireKnown(known);
    Settings typed = given.resolve(known.stream().filter(given::has).toList());
    return new Checked(
        typed, InferenceOptions.of(typed, model), MachineFactory.of(typed, context.plugins()));
  }
}
