package io.leancd.core.internal.train;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Units;
import io.leancd.core.Estimate;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.MeanLikelihood;
import io.leancd.core.internal.likelihood.PseudoLikelihood;
import io.leancd.core.internal.likelihood.Reconstruction;
import io.leancd.core.internal.likelihood.RowMeans;
import io.leancd.core.internal.likelihood.Sweep;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Measures a model in training on fixed rows. It only reads the master parameters, and draws at
 * addresses of its own, so the trained bits do not depend on it.
 */
final class Metrics {
  static final String RECONSTRUCTION_ERROR = "reconstruction_error";
  static final String PSEUDO_LIKELIHOOD = "pseudo_likelihood";
  static final String LOG_LIKELIHOOD = "log_likelihood";
  static final String VALIDATION = "validation_";

  /** Measuring a row costs up to a few times what training on it does. */
  private static final int TRAINING_ROWS_FOR_EACH_MEASURED = 250;

  private static final int FEWEST_ROWS = 8;
  private static final int MOST_ROWS = 160;

  /** A small model gets as many rows as this many multiplications serve. */
  private static final long FREE_PRODUCTS = 1 << 20;

  /** An upper layer's rows have to be made and held. */
  private static final int MOST_MADE_ROWS = 5000;

  /** The terms of a pseudo-likelihood that decides when to stop. */
  private static final int TERMS_FOR_STOPPING = 1 << 16;

  /** Rows under the prefix of their figures, and the columns that each gives its estimate. */
  private record Sample(String prefix, DataSet rows, int columns) {}

  private final LayerTask task;
  private final Measurable subject;
  private final Parameters parameters;
  private final Optional<Feed> validation;
  private final Monitor monitor;
  private final Sweep sweep;
  private final long address;
  private final List<Sample> samples = new ArrayList<>();
  private boolean warned;

  /** With {@code deciding}, it measures all validation rows, whatever the neutral settings say. */
  Metrics(
      LayerTask task,
      Measurable subject,
      Optional<Feed> validation,
      boolean deciding,
      Monitor monitor) {
    this.task = task;
    this.subject = subject;
    this.parameters = subject.layers().get(0);
    this.validation = validation;
    this.monitor = monitor;
    // Silent, so that no bar of progress stands beside that of training.
    this.sweep = new Sweep(task.workers(), Monitor.SILENT);
    this.address = task.address(Purpose.MONITORING);
    int size = task.settings().find(MonitorSettings.ROWS).orElseGet(this::affordableRows);
    // A binary column has one other value to try; the others have tens.
    int columns = task.visible().type() == Units.Type.BINARY ? 8 : 4;
    if (size > 0) {
      samples.add(new Sample("", rows(task.feed(), size), columns));
    }
    if (deciding) {
      DataSet all = allRows(validation.orElseThrow());
      samples.add(new Sample(VALIDATION, all, Math.max(columns, TERMS_FOR_STOPPING / all.rows())));
    } else if (size > 0 && validation.isPresent()) {
      samples.add(new Sample(VALIDATION, rows(validation.get(), size), columns));
    }
  }

  private int affordableRows() {
    long free = FREE_PRODUCTS / ((long) task.visible().size() * parameters.hiddenBias().length);
    long paid = task.feed().epochRows() / TRAINING_ROWS_FOR_EACH_MEASURED;
    return (int) Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, Math.max(free, paid)));
  }

  private DataSet allRows(Feed feed) {
    return feed instanceof DataFeed own ? own.data() : rows(feed, MOST_MADE_ROWS);
  }

  private DataSet rows(Feed feed, int most) {
    int[] order = Copies.shuffled(feed, Address.with(address, 0));
    return feed.select(Arrays.stream(order).limit(most).sorted().toArray());
  }

  /** Whether a feed's rows have a probability: an RBM with a doubled input is no distribution. */
  boolean hasLikelihood(Feed feed) {
    return task.downwardGain() == 1
        && task.upwardGain() == 1
        && (!feed.isReal() || task.visible().type() == Units.Type.GAUSSIAN);
  }

  /** A deep machine has every metric but the pseudo-likelihood. */
  boolean offers(String metric) {
    return subject.layers().size() == 1 || !metric.equals(PSEUDO_LIKELIHOOD);
  }

  /** Adds the reconstruction errors, and the pseudo-likelihoods where there are any. */
  void addCheap(Map<String, Object> figures) {
    if (samples.isEmpty()) {
      return;
    }
    Reconstruction reconstruction = subject.reconstruction();
    for (Sample sample : samples) {
      DataSet rows = sample.rows();
      putMean(
          figures,
          sample.prefix() + RECONSTRUCTION_ERROR,
          rows,
          reconstruction.errors(rows, sweep));
      if (offers(PSEUDO_LIKELIHOOD)
          && hasLikelihood(sample.prefix().isEmpty() ? task.feed() : validation.orElseThrow())) {
        putMean(
            figures,
            sample.prefix() + PSEUDO_LIKELIHOOD,
            rows,
            PseudoLikelihood.ofRows(
                parameters, rows, sample.columns(), Address.with(address, 1), sweep));
      }
    }
  }

  /** Adds log Z and the log-likelihoods of all rows that have one. */
  void addLikelihood(int epoch, Map<String, Object> figures) {
    Map<String, DataSet> measured = new LinkedHashMap<>();
    if (hasLikelihood(task.feed())) {
      measured.put(LOG_LIKELIHOOD, allRows(task.feed()));
    }
    validation
        .filter(this::hasLikelihood)
        .ifPresent(feed -> measured.put(VALIDATION + LOG_LIKELIHOOD, allRows(feed)));
    if (measured.isEmpty()) {
      return;
    }
    Density density =
        subject.density(task.context().with(MonitorSettings.forLikelihood(task.settings())));
    Estimate logZ = density.logZ(measured.values().stream().findFirst(), sweep);
    measured.forEach(
        (name, rows) ->
            putFinite(
                figures, name, MeanLikelihood.of(density, rows, logZ, sweep).perRow().value()));
    putFinite(figures, "log_z", logZ.value());
    putFinite(figures, "log_z_margin", logZ.upper() - logZ.value());
    figures.put("log_z_method", logZ.method());
    if (density.isBound()) {
      figures.put("log_likelihood_kind", "lower_bound");
    }
    if (logZ.warning().isPresent() && !warned) {
      warned = true;
      monitor.warning(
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
