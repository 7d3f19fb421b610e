package io.leancd.core;

import com.google.common.base.Suppliers;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Cluster;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.io.ModelFormat;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.LogZMethod;
import io.leancd.core.internal.likelihood.LogZOptions;
import io.leancd.core.internal.likelihood.MeanLikelihood;
import io.leancd.core.internal.likelihood.PseudoLikelihood;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.model.Reconstruction;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.share.Portable;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Measures how good a model is. Immutable: each method that sets something returns a new
 * description. Means weigh each row by its weight. No figure depends on the sampler or the threads.
 *
 * <pre>{@code
 * Estimate nats = Evaluation.of(model).logLikelihood(testRows).perRow();
 * }</pre>
 *
 * <p>A measurement throws {@link BadInputException} for rows or settings that do not suit the
 * model, and {@link CancellationException} if the monitor cancels or the thread is interrupted.
 */
public final class Evaluation {
  private final Model model;
  private final Supplier<PreparedModel> prepared;
  private final EngineContext context;
  private final Monitor monitor;

  private Evaluation(
      Model model, Supplier<PreparedModel> prepared, EngineContext context, Monitor monitor) {
    this.model = model;
    this.prepared = prepared;
    this.context = context;
    this.monitor = monitor;
  }

  public static Evaluation of(Model model) {
    return new Evaluation(
        model,
        Suppliers.memoize(() -> PreparedModel.of(model)),
        new EngineContext(Settings.defaults(), Plugins.installed()),
        Monitor.SILENT);
  }

  /** Every setting that an evaluation may be given, but for those of its sampler. */
  public static List<Setting<?>> knownSettings() {
    return List.of(
        LogZOptions.METHOD,
        LogZOptions.RUNS,
        LogZOptions.TEMPERATURES,
        TrainingSettings.SAMPLER,
        TrainingSettings.BOUND,
        TrainingSettings.COST_MODEL,
        TrainingSettings.VERIFY,
        TrainingSettings.SEED,
        TrainingSettings.THREADS);
  }

  /** Adds settings, which replace earlier ones with the same keys. */
  public Evaluation settings(Settings settings) {
    return new Evaluation(
        model, prepared, context.with(context.settings().overriddenBy(settings)), monitor);
  }

  public Evaluation set(String key, Object value) {
    return settings(Settings.defaults().with(key, value));
  }

  /** The setting {@code method}: exact, ais or raise. */
  public Evaluation method(String name) {
    return set(LogZOptions.METHOD.key(), name);
  }

  /** The setting {@code ais.runs}: the annealing runs. */
  public Evaluation runs(int count) {
    return set(LogZOptions.RUNS.key(), count);
  }

  /** The setting {@code ais.temperatures}: the steps of each run. */
  public Evaluation temperatures(int count) {
    return set(LogZOptions.TEMPERATURES.key(), count);
  }

  /** The setting {@code seed}: it decides every random draw. */
  public Evaluation seed(long seed) {
    return set(TrainingSettings.SEED.key(), seed);
  }

  /** The setting {@code threads}: it changes no result. */
  public Evaluation threads(int most) {
    return set(TrainingSettings.THREADS.key(), most);
  }

  /** Hears of progress and of warnings, and can cancel. */
  public Evaluation monitor(Monitor listener) {
    return new Evaluation(model, prepared, context, listener);
  }

  /** The plugins to choose the sampler from, in place of those on the class path. */
  public Evaluation plugins(Plugins plugins) {
    return new Evaluation(model, prepared, context.with(plugins), monitor);
  }

  /**
   * Shares the annealing runs of log Z among a cluster, to the same bits. All else is done here.
   */
  public Evaluation cluster(Cluster workers) {
    return new Evaluation(model, prepared, context.with(workers), monitor);
  }

  /**
   * Checks the settings without measuring anything.
   *
   * @return those that were given, and the defaults of {@link #knownSettings}
   */
  public Settings resolve() {
    Settings settings = context.settings();
    List<Setting<?>> known = new ArrayList<>(knownSettings());
    context.plugins().all(Sampler.class).forEach(sampler -> known.addAll(sampler.settings()));
    settings.requireKnown(known);
    context.plugins().named(Sampler.class, settings.get(TrainingSettings.SAMPLER));
    return settings.resolve(known.stream().filter(settings::has).toList()).resolve(knownSettings());
  }

  /**
   * The log partition function. Annealing starts from the base rates of the model's own samples.
   */
  public Estimate logZ() {
    return logZ(Optional.empty());
  }

  /** The log partition function. Annealing starts from the base rates of these rows. */
  public Estimate logZ(DataSet typicalRows) {
    return logZ(Optional.of(checked(typicalRows)));
  }

  private Estimate logZ(Optional<DataSet> rows) {
    Estimate found =
        context
            .cluster()
            .flatMap(workers -> shared(workers, rows))
            .orElseGet(() -> Found.of(measure(sweep -> options().find(density(), rows, sweep))));
    found.warning().ifPresent(message -> monitor.warning("log-z-unsure", message));
    return found;
  }

  private Optional<Estimate> shared(Cluster workers, Optional<DataSet> rows) {
    if (options().methodFor(density()) == LogZMethod.EXACT) {
      monitor.note("Log Z is an exact sum, which is not shared among the cluster.");
      return Optional.empty();
    }
    return Optional.of(
        new SharedAnnealing(
                Portable.of(model),
                rows.map(Portable::of).orElse(null),
                Portable.of(context.settings()),
                Portable.of(context.plugins()))
            .logZ(workers, options().runs(), monitor));
  }

  /**
   * Only the runs numbered from {@code first} of {@link #logZ(DataSet)}, by {@code ais} unless the
   * method is {@code raise}, so that they can be shared out. The runs from 0 up to {@code
   * ais.runs}, merged, give its bits.
   */
  public AnnealingRuns anneal(DataSet typicalRows, int first, int count) {
    return anneal(Optional.of(checked(typicalRows)), first, count);
  }

  /** The same for {@link #logZ()}. */
  public AnnealingRuns anneal(int first, int count) {
    return anneal(Optional.empty(), first, count);
  }

  private AnnealingRuns anneal(Optional<DataSet> rows, int first, int count) {
    if (first < 0 || count < 1 || first > LogZOptions.MOST_RUNS - count) {
      throw new BadInputException(
          "Ask for at least 1 of the runs from 0 to %d, not %d from %d."
              .formatted(LogZOptions.MOST_RUNS - 1, count, first));
    }
    LogZOptions options = options();
    LogZMethod method = options.method().orElse(LogZMethod.AIS);
    List<Object> origin =
        List.of(
            ModelFormat.parametersHash(model),
            model.ladder().hashCode(),
            model,
            new TreeMap<>(VisibleLayer.of(model.bottom().visible()).description()),
            rows.map(CheckedData::sha256),
            method,
            options.temperatures(),
            options.seed());
    return new AnnealingRuns(
        origin.toString(),
        measure(sweep -> method.runs(density().path(rows, sweep), options, first, count, sweep)));
  }

  /**
   * The log-likelihood of rows, which under binary units must be all 0 or 1. Gaps are summed out.
   */
  public Likelihood logLikelihood(DataSet data) {
    DataSet rows = states(data);
    return likelihood(rows, logZ(Optional.of(rows)));
  }

  /** The same with a log Z that is already known for this model. */
  public Likelihood logLikelihood(DataSet data, Estimate logZ) {
    return likelihood(states(data), logZ);
  }

  private Likelihood likelihood(DataSet rows, Estimate logZ) {
    MeanLikelihood mean =
        measure(sweep -> MeanLikelihood.of(density(), rows, Found.figure(logZ), sweep));
    return new Found.Mean(
        Found.of(mean.perRow()), logZ, mean.rowsStandardError(), mean.isLowerBound());
  }

  /**
   * The mean over the rows of {@code Σ log P(column | the other columns)}, for an RBM. Divide it by
   * {@link #columns} for the figure of one unit.
   */
  public double pseudoLikelihood(DataSet data) {
    PseudoLikelihood terms =
        density()
            .pseudoLikelihood()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "A %s has no tractable pseudo-likelihood; ask for its likelihood's bound instead."
                            .formatted(model)));
    DataSet rows = states(data);
    if (Gaps.rowsOf(rows).length > 0) {
      throw new BadInputException(
          "Rows with gaps have no exact pseudo-likelihood; ask for their likelihood, which sums the"
              + " gaps out.");
    }
    double mean = measure(sweep -> RowMeans.mean(rows, terms.ofRows(rows, columns(), 0, sweep)));
    if (Double.isNaN(mean)) {
      throw new BadInputException(
          "The weights are too large against sigma for a pseudo-likelihood; use another method.");
    }
    return mean;
  }

  /** The visible variables: a categorical column counts once, whatever its number of states. */
  public int columns() {
    return model.bottom().visible().columns();
  }

  /**
   * The mean over the rows of the squared distance between a row and {@code E[v | h]}, at the first
   * hidden layer's means. It shows gross faults, and is no measure of likelihood.
   */
  public double reconstructionError(DataSet data) {
    DataSet rows = checked(data);
    return measure(
        sweep -> RowMeans.mean(rows, new Reconstruction(prepared.get(), 1).errors(rows, sweep)));
  }

  private LogZOptions options() {
    return LogZOptions.of(resolve());
  }

  private Density density() {
    return prepared
        .get()
        .density(MachineFactory.of(resolve(), context.plugins()), options().seed());
  }

  private DataSet checked(DataSet data) {
    return CheckedData.of(Gaps.widened(data, model.bottom().visible()), model.bottom().visible());
  }

  double[] logWeights(DataSet states) {
    return measure(sweep -> density().logWeights(states, sweep).values());
  }

  DataSet states(DataSet data) {
    DataSet rows = checked(data);
    Density.requireStates(data, model.bottom().visible());
    return rows;
  }

  private <T> T measure(Function<Sweep, T> measurement) {
    try (ThreadTeam team = ThreadTeam.of(resolve().find(TrainingSettings.THREADS), monitor)) {
      return measurement.apply(new Sweep(team, monitor));
    }
  }
}
