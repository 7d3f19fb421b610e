package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.check.Effort;
import io.leancd.core.internal.check.Findings;
import io.leancd.core.internal.check.ModelCheck;
import io.leancd.core.internal.check.SampleCheck;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.infer.InferenceJob;
import io.leancd.core.internal.infer.InferenceOptions;
import io.leancd.core.internal.infer.SamplingPlans;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.threads.ThreadTeam;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/**
 * Judges a model, or any tool's samples, against real rows. Immutable: each method that sets
 * something returns a new description. No finding depends on the sampler or the threads.
 *
 * <pre>{@code
 * Verdict verdict = Check.against(trainingRows).heldOut(testRows).judge(model);
 * verdict.warnings().forEach(warning -> log(warning.message()));
 * }</pre>
 *
 * <p>A check throws {@link BadInputException} for rows or settings that do not suit the model, and
 * {@link CancellationException} if the monitor cancels or the thread is interrupted.
 */
public final class Check {
  private final DataSet real;
  private final Optional<DataSet> heldOut;
  private final boolean brief;
  private final EngineContext context;
  private final Monitor monitor;

  private Check(
      DataSet real,
      Optional<DataSet> heldOut,
      boolean brief,
      EngineContext context,
      Monitor monitor) {
    this.real = real;
    this.heldOut = heldOut;
    this.brief = brief;
    this.context = context;
    this.monitor = monitor;
  }

  /** Takes the rows that were trained on, which show copying too, or any others of their kind. */
  public static Check against(DataSet real) {
    return new Check(
        real,
        Optional.empty(),
        false,
        new EngineContext(Settings.defaults(), Plugins.installed()),
        Monitor.SILENT);
  }

  /** Every setting that a check may be given with these plugins. */
  public static List<Setting<?>> knownSettings(Plugins plugins) {
    return Stream.concat(
            Stream.<Setting<?>>of(
                Effort.SAMPLES, Effort.STEPS, InferenceOptions.STEPS, InferenceOptions.METHOD),
            InferenceOptions.ofTheEngine(plugins))
        .distinct()
        .toList();
  }

  /**
   * Rows that were not trained on, beside real rows that were: they give the likelihood, and show
   * overfitting.
   */
  public Check heldOut(DataSet rows) {
    return new Check(real, Optional.of(rows), brief, context, monitor);
  }

  /**
   * The short form, with fewer samples and shorter chains, with which the command line ends a
   * training.
   */
  public Check brief() {
    return new Check(real, heldOut, true, context, monitor);
  }

  /** Adds settings, which replace earlier ones with the same keys. */
  public Check settings(Settings settings) {
    return new Check(
        real, heldOut, brief, context.with(context.settings().overriddenBy(settings)), monitor);
  }

  public Check set(String key, Object value) {
    return settings(Settings.defaults().with(key, value));
  }

  /** Hears of progress and of the verdict's warnings, and can cancel. */
  public Check monitor(Monitor listener) {
    return new Check(real, heldOut, brief, context, listener);
  }

  /** The plugins to choose the sampler from, in place of those on the class path. */
  public Check plugins(Plugins plugins) {
    return new Check(real, heldOut, brief, context.with(plugins), monitor);
  }

  /** Judges a model and its samples. */
  public Verdict judge(Model model) {
    return judge(Optional.of(model), Optional.empty());
  }

  /** Judges samples from anywhere, which have the real rows' columns. */
  public Verdict judge(DataSet synthetic) {
    return judge(Optional.empty(), Optional.of(synthetic));
  }

  /** Judges a model, and these samples in place of its own. */
  public Verdict judge(Model model, DataSet synthetic) {
    return judge(Optional.of(model), Optional.of(synthetic));
  }

  private Verdict judge(Optional<Model> model, Optional<DataSet> synthetic) {
    List<Setting<?>> known = knownSettings(context.plugins());
    context.settings().requireKnown(known);
    Settings settings =
        context.settings().resolve(known.stream().filter(context.settings()::has).toList());
    Effort effort = Effort.of(settings, brief);
    Optional<Units> units = model.map(own -> own.bottom().visible());
    Units fitting = units.orElseGet(() -> Units.gaussian(real.columns(), 1));
    DataSet rows = CheckedData.of(Gaps.widened(real, fitting), fitting);
    Optional<DataSet> others =
        heldOut.map(given -> CheckedData.of(Gaps.widened(given, fitting), fitting));
    Optional<DataSet> samples =
        synthetic.map(given -> CheckedData.of(Gaps.widened(given, fitting), fitting));
    Findings findings = new Findings();
    model.ifPresent(
        own -> {
          InferenceOptions options = InferenceOptions.of(settings, own);
          try (InferenceJob job =
              new InferenceJob(
                  own,
                  PreparedModel.of(own),
                  new SamplingPlans(),
                  options,
                  MachineFactory.of(settings, context.plugins()),
                  monitor,
                  ThreadTeam.of(options.threads(), monitor))) {
            new ModelCheck(job, effort, findings).judge(rows, others, samples.isEmpty());
          }
        });
    samples.ifPresent(given -> SampleCheck.judge(units, rows, given, effort.seed(), findings));
    findings.warnings().forEach(warning -> warning.tell(monitor));
    return new Verdict(findings);
  }
}
