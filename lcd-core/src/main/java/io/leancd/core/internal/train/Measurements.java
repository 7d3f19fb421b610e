package io.leancd.core.internal.train;

import com.google.common.base.Suppliers;
import io.leancd.api.DataSet;
import io.leancd.api.Metrics;
import io.leancd.api.Monitor;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.likelihood.ClassProbabilities;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.Figure;
import io.leancd.core.internal.likelihood.MeanLikelihood;
import io.leancd.core.internal.model.DeepMachine;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.model.Reconstruction;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.VisibleLayer;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * Measures a model in training on fixed rows. It only reads the master parameters, and draws at
 * addresses of its own, so the trained bits do not depend on it.
 */
public final class Measurements {

  /** Measuring a row costs up to a few times what training on it does. */
  private static final int TRAINING_ROWS_FOR_EACH_MEASURED = 250;

  private static final int FEWEST_ROWS = 8;
  private static final int MOST_ROWS = 160;
  private static final int MOST_LIKELIHOOD_ROWS = 1000;

  /** Summing a row's gaps out costs about as much as a hundred whole rows. */
  private static final int MOST_ROWS_WITH_GAPS = 100;

  /** A small model gets as many rows as this many multiplications serve. */
  private static final long FREE_PRODUCTS = 1 << 20;

  /** An upper layer's rows have to be made and held. */
  private static final int MOST_MADE_ROWS = 5000;

  /** The terms of a pseudo-likelihood that decides when to stop. */
  private static final int TERMS_FOR_STOPPING = 1 << 16;

  /** Rows under the prefix of their figures, and the columns that each gives its estimate. */
  private record Sample(String prefix, DataSet rows, int columns) {}

  private final StagePlan plan;
  private final Feed feed;
  private final DeepMachine deep;
  private final Scales scales;
  private final MachineFactory machines;
  private final Optional<Feed> validation;
  private final Monitor monitor;
  private final Sweep sweep;
  private final long address;
  private final List<Sample> samples = new ArrayList<>();
  private final Supplier<Map<String, DataSet>> likelihoodRows =
      Suppliers.memoize(this::rowsForLikelihood);
  private final Supplier<Map<String, DataSet>> labelledRows =
      Suppliers.memoize(this::rowsForClassError);
  private boolean warned;

  /**
   * If they decide when to stop, it measures all validation rows, whatever the neutral settings
   * say.
   */
  @Inject
  public Measurements(
      StagePlan plan,
      Feed feed,
      Optional<Feed> heldOut,
      DeepMachine deep,
      Scales scales,
      MachineFactory machines,
      ThreadTeam team,
      Monitor monitor) {
    this.plan = plan;
    this.feed = feed;
    this.deep = deep;
    this.scales = scales;
    this.machines = machines;
    this.validation = heldOut.map(feed::over);
    this.monitor = monitor;
    // Silent, so that no bar of progress stands beside that of training.
    this.sweep = new Sweep(team, Monitor.SILENT);
    this.address = plan.address(Purpose.MONITORING);
    int size = plan.monitoring().rows().orElseGet(this::affordableRows);
    int columns = VisibleLayer.of(plan.visible()).monitoredColumns();
    if (size > 0) {
      samples.add(new Sample("", rows(feed, size), columns));
    }
    if (plan.monitoring().patience().isPresent()) {
      DataSet all = allRows(validation.orElseThrow());
      samples.add(
          new Sample(Metrics.VALIDATION, all, Math.max(columns, TERMS_FOR_STOPPING / all.rows())));
    } else if (size > 0 && validation.isPresent()) {
      samples.add(new Sample(Metrics.VALIDATION, rows(validation.get(), size), columns));
    }
  }

  private int affordableRows() {
    long free =
        FREE_PRODUCTS / ((long) plan.visible().size() * States.padded(plan.hidden().size()));
    long paid = feed.epochRows() / TRAINING_ROWS_FOR_EACH_MEASURED;
    return (int) Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, Math.max(free, paid)));
  }

  private DataSet allRows(Feed source) {
    return plan.stage().layer() == 0 || plan.stage().isJoint()
        ? source.data()
        : rows(source, MOST_MADE_ROWS);
  }

  private DataSet rows(Feed source, int most) {
    int[] order = Copies.shuffled(source, Address.with(address, 0));
    return source.select(Arrays.stream(order).limit(most).sorted().toArray());
  }

  /** Whether a feed's rows have a probability: an RBM with a doubled input is no distribution. */
  private boolean hasLikelihood(Feed rows) {
    return !plan.isDoubled() && (!rows.isReal() || plan.visible().isContinuous());
  }

  /**
   * The validation figure that decides when to stop: the one that is wanted, if the stage has it.
   */
  String deciding(Optional<String> wanted) {
    if (wanted.map(Metrics.CLASS_ERROR::equals).orElse(plan.objective().predicts())) {
      return Metrics.CLASS_ERROR;
    }
    if (!hasLikelihood(validation.orElseThrow())) {
      return Metrics.RECONSTRUCTION_ERROR;
    }
    String metric = wanted.orElse(Metrics.PSEUDO_LIKELIHOOD);
    boolean lacking =
        metric.equals(Metrics.PSEUDO_LIKELIHOOD)
            && model().density(machines, plan.seed()).pseudoLikelihood().isEmpty();
    return lacking ? Metrics.RECONSTRUCTION_ERROR : metric;
  }

  private PreparedModel model() {
    return plan.rescaled()
        ? PreparedModel.of(scales.outward(deep.toModel()))
        : PreparedModel.inTraining(deep, plan.stage().upwardGain());
  }

  /**
   * The reconstruction errors, the pseudo-likelihoods where there are any, and on request the
   * likelihoods.
   */
  Map<String, Object> take(long epoch, boolean likelihood, OptionalDouble trainersLogZ) {
    Map<String, Object> figures = new LinkedHashMap<>();
    PreparedModel model = model();
    Density density = model.density(machines, plan.seed());
    Reconstruction reconstruction = new Reconstruction(model, plan.stage().downwardGain());
    for (Sample sample : samples) {
      DataSet rows = sample.rows();
      putMean(
          figures,
          sample.prefix() + Metrics.RECONSTRUCTION_ERROR,
          rows,
          reconstruction.errors(rows, sweep));
      if (plan.objective().generativeWeight() > 0
          && hasLikelihood(sample.prefix().isEmpty() ? feed : validation.orElseThrow())) {
        density
            .pseudoLikelihood()
            .map(terms -> terms.ofRows(rows, sample.columns(), Address.with(address, 1), sweep))
            .ifPresent(
                values ->
                    putMean(figures, sample.prefix() + Metrics.PSEUDO_LIKELIHOOD, rows, values));
      }
    }
    labelledRows
        .get()
        .forEach(
            (name, rows) ->
                ClassProbabilities.of(model.bottom(), rows, plan.seed(), sweep)
                    .error()
                    .ifPresent(error -> figures.put(name, error)));
    if (likelihood) {
      addLikelihood(epoch, density, figures);
    } else if (trainersLogZ.isPresent()) {
      addLikelihood(trainersLogZ.getAsDouble(), density, figures);
    }
    return figures;
  }

  /** With a log Z that costs nothing, the likelihood is measured in every epoch, on many rows. */
  private void addLikelihood(double logZ, Density density, Map<String, Object> figures) {
    likelihoodRows
        .get()
        .forEach(
            (name, rows) ->
                putFinite(
                    figures,
                    name,
                    RowMeans.mean(rows, density.logWeights(rows, sweep).values()) - logZ));
    putFinite(figures, Metrics.LOG_Z, logZ);
    figures.put(Metrics.LOG_Z_METHOD, "trainer");
  }

  private int manyRows() {
    boolean gaps = feed.hasGaps() || validation.filter(Feed::hasGaps).isPresent();
    return plan.monitoring().rows().orElse(gaps ? MOST_ROWS_WITH_GAPS : MOST_LIKELIHOOD_ROWS);
  }

  private Map<String, DataSet> rowsForClassError() {
    Map<String, DataSet> chosen = new LinkedHashMap<>();
    int most = plan.visible().classes() == 0 ? 0 : manyRows();
    if (most > 0) {
      chosen.put(Metrics.CLASS_ERROR, rows(feed, most));
    }
    boolean decides = plan.visible().classes() > 0 && plan.monitoring().patience().isPresent();
    validation
        .filter(own -> decides || most > 0)
        .ifPresent(
            own ->
                chosen.put(
                    Metrics.VALIDATION + Metrics.CLASS_ERROR,
                    decides
                        ? allRows(own)
                        : rows(
                            own,
                            Math.max(
                                most, plan.monitoring().rows().orElse(MOST_LIKELIHOOD_ROWS)))));
    return chosen;
  }

  private Map<String, DataSet> rowsForLikelihood() {
    int most = manyRows();
    Map<String, DataSet> chosen = new LinkedHashMap<>();
    if (most > 0 && hasLikelihood(feed)) {
      chosen.put(Metrics.LOG_LIKELIHOOD, rows(feed, most));
    }
    validation
        .filter(own -> most > 0 && hasLikelihood(own))
        .ifPresent(own -> chosen.put(Metrics.VALIDATION + Metrics.LOG_LIKELIHOOD, rows(own, most)));
    return chosen;
  }

  /** Adds log Z and the log-likelihoods of all rows that have one. */
  private void addLikelihood(long epoch, Density density, Map<String, Object> figures) {
    Map<String, DataSet> measured = new LinkedHashMap<>();
    if (hasLikelihood(feed)) {
      measured.put(Metrics.LOG_LIKELIHOOD, allRows(feed));
    }
    validation
        .filter(this::hasLikelihood)
        .ifPresent(
            rows -> measured.put(Metrics.VALIDATION + Metrics.LOG_LIKELIHOOD, allRows(rows)));
    if (measured.isEmpty()) {
      return;
    }
    Figure logZ =
        plan.monitoring().logZ().find(density, measured.values().stream().findFirst(), sweep);
    measured.forEach(
        (name, rows) ->
            putFinite(
                figures, name, MeanLikelihood.of(density, rows, logZ, sweep).perRow().value()));
    putFinite(figures, Metrics.LOG_Z, logZ.value());
    putFinite(figures, Metrics.LOG_Z_MARGIN, logZ.upper() - logZ.value());
    figures.put(Metrics.LOG_Z_METHOD, logZ.method());
    if (density.isBound()) {
      figures.put(Metrics.LOG_LIKELIHOOD_KIND, "lower_bound");
    }
    if (logZ.warning().isPresent() && !warned) {
      warned = true;
      monitor.warning(
          "log-z-unsure",
          "From epoch %s, few AIS runs may carry the weight, so the monitored likelihood may be too high; raise monitor.ais-temperatures."
              .formatted(epoch));
    }
  }

  private static void putMean(
      Map<String, Object> figures, String name, DataSet rows, double[] values) {
    putFinite(figures, name, RowMeans.mean(rows, values));
  }

  /** A model that is about to diverge has no figure, and JSON has no way to write one. */
  private static void putFinite(Map<String, Object> figures, String name, double value) {
    if (Double.isFinite(value)) {
      figures.put(name, value);
    }
  }
}
