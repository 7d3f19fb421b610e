package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.core.internal.CheckedData;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.LikelihoodSettings;
import io.leancd.core.internal.likelihood.MeanLikelihood;
import io.leancd.core.internal.likelihood.PseudoLikelihood;
import io.leancd.core.internal.likelihood.RbmDensity;
import io.leancd.core.internal.likelihood.Reconstruction;
import io.leancd.core.internal.likelihood.RowMeans;
import io.leancd.core.internal.likelihood.Sweep;
import io.leancd.core.internal.stack.Stacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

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
  private final EngineContext context;
  private final Monitor monitor;

  private Evaluation(Model model, EngineContext context, Monitor monitor) {
    this.model = model;
    this.context = context;
    this.monitor = monitor;
  }

  public static Evaluation of(Model model) {
    return new Evaluation(
        model, new EngineContext(Settings.defaults(), Plugins.installed()), Monitor.SILENT);
  }

  /** Every setting that an evaluation may be given, but for those of its sampler. */
  public static List<Setting<?>> knownSettings() {
    return List.of(
        LikelihoodSettings.METHOD,
        LikelihoodSettings.RUNS,
        LikelihoodSettings.TEMPERATURES,
        TrainingSettings.SAMPLER,
        TrainingSettings.BOUND,
        TrainingSettings.COST_MODEL,
        TrainingSettings.VERIFY,
        TrainingSettings.SEED,
        TrainingSettings.THREADS);
  }

  /** Adds settings, which replace earlier ones with the same keys. */
  public Evaluation settings(Settings settings) {
    return new Evaluation(model, context.with(context.settings().overriddenBy(settings)), monitor);
  }

  public Evaluation set(String key, Object value) {
    return settings(Settings.defaults().with(key, value));
  }

  /** Hears of progress and of warnings, and can cancel. */
  public Evaluation monitor(Monitor listener) {
    return new Evaluation(model, context, listener);
  }

  /** The plugins to choose the sampler from, in place of those on the class path. */
  public Evaluation plugins(Plugins plugins) {
    return new Evaluation(model, new EngineContext(context.settings(), plugins), monitor);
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
    return measure(sweep -> warned(density().logZ(Optional.empty(), sweep)));
  }

  /** The log partition function. Annealing starts from the base rates of these rows. */
  public Estimate logZ(DataSet typicalRows) {
    DataSet rows = checked(typicalRows);
    return measure(sweep -> warned(density().logZ(Optional.of(rows), sweep)));
  }

  /** The log-likelihood of rows, which under binary units must be all 0 or 1. */
  public Likelihood logLikelihood(DataSet data) {
    DataSet rows = states(data);
    return measure(
        sweep -> {
          Density density = density();
          return MeanLikelihood.of(
              density, rows, warned(density.logZ(Optional.of(rows), sweep)), sweep);
        });
  }

  /** The same with a log Z that is already known for this model. */
  public Likelihood logLikelihood(DataSet data, Estimate logZ) {
    DataSet rows = states(data);
    return measure(sweep -> MeanLikelihood.of(density(), rows, logZ, sweep));
  }

  /**
   * The mean over the rows of {@code Σ log P(column | the other columns)}, for an RBM. Divide it by
   * {@link #columns} for the figure of one unit.
   */
  public double pseudoLikelihood(DataSet data) {
    if (isStack()) {
      throw new BadInputException(
          "A %s has no tractable pseudo-likelihood; ask for its likelihood's bound instead."
              .formatted(model));
    }
    DataSet rows = states(data);
    double mean =
        measure(
            sweep ->
                RowMeans.mean(rows, PseudoLikelihood.ofRows(bottom(), rows, columns(), 0, sweep)));
    if (Double.isNaN(mean)) {
      throw new BadInputException(
          "The weights are too large against sigma for a pseudo-likelihood; use another method.");
    }
    return mean;
  }

  /** The visible variables: a categorical column counts once, whatever its number of states. */
  public int columns() {
    return PseudoLikelihood.columns(model.bottom().visible());
  }

  /**
   * The mean over the rows of the squared distance between a row and {@code E[v | h]}, at the first
   * hidden layer's probabilities. It shows gross faults, and is no measure of likelihood.
   */
  public double reconstructionError(DataSet data) {
    DataSet rows = checked(data);
    return measure(
        sweep -> {
          Parameters bottom = bottom();
          Reconstruction reconstruction =
              isStack()
                  ? new Reconstruction(bottom, Stacks.open(model, context)::recognition)
                  : new Reconstruction(bottom, 1, 1);
          return RowMeans.mean(rows, reconstruction.errors(rows, sweep));
        });
  }

  private boolean isStack() {
    return model.kind() != Model.Kind.RBM;
  }

  private Parameters bottom() {
    return Parameters.of(model.bottom());
  }

  private Density density() {
    return isStack() ? Stacks.open(model, context).density() : new RbmDensity(bottom(), context);
  }

  private DataSet checked(DataSet data) {
    return CheckedData.of(data, model.bottom().visible()).data();
  }

  private DataSet states(DataSet data) {
    DataSet rows = checked(data);
    Density.requireStates(data, model.bottom().visible());
    return rows;
  }

  private Estimate warned(Estimate estimate) {
    estimate.warning().ifPresent(monitor::warning);
    return estimate;
  }

  private <T> T measure(Function<Sweep, T> measurement) {
    try (Workers workers = Workers.of(resolve(), monitor)) {
      return measurement.apply(new Sweep(workers, monitor));
    }
  }
}
