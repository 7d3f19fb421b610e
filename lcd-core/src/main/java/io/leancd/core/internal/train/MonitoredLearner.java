package io.leancd.core.internal.train;

import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import io.leancd.core.internal.io.Snapshot;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A stage of training, measured after each epoch and stopped early if the settings ask. */
final class MonitoredLearner implements Learner {
  private final Measurable learner;
  private final Monitor monitor;
  private final Metrics metrics;
  private final int likelihoodEvery;
  private final Optional<EarlyStopping> stopping;

  MonitoredLearner(
      Measurable learner, LayerTask task, Optional<DataSet> validation, Monitor monitor) {
    Optional<Feed> heldOut = validation.map(task.feed()::over);
    Optional<Integer> patience = task.settings().find(MonitorSettings.PATIENCE);
    this.learner = learner;
    this.monitor = monitor;
    this.metrics = new Metrics(task, learner, heldOut, patience.isPresent(), monitor);
    this.likelihoodEvery = task.settings().get(MonitorSettings.LIKELIHOOD_EVERY);
    this.stopping =
        patience.map(
            epochs ->
                new EarlyStopping(
                    metrics.hasLikelihood(heldOut.orElseThrow())
                        ? task.settings()
                            .find(MonitorSettings.METRIC)
                            .filter(metrics::offers)
                            .orElse(
                                metrics.offers(Metrics.PSEUDO_LIKELIHOOD)
                                    ? Metrics.PSEUDO_LIKELIHOOD
                                    : Metrics.RECONSTRUCTION_ERROR)
                        : Metrics.RECONSTRUCTION_ERROR,
                    epochs,
                    learner.layers()));
  }

  @Override
  public void update(Batch batch, long horizon) {
    learner.update(batch, horizon);
  }

  @Override
  public void report(Map<String, Object> figures) {
    // Measuring can be stopped, so it comes before all that changes the learner's state.
    Map<String, Object> measured = new LinkedHashMap<>();
    int epoch = new EpochReport(figures).epoch();
    metrics.addCheap(measured);
    if ((likelihoodEvery > 0 && epoch % likelihoodEvery == 0)
        || stopping.filter(EarlyStopping::needsLikelihood).isPresent()) {
      metrics.addLikelihood(epoch, measured);
    }
    learner.report(figures);
    figures.putAll(measured);
    stopping.ifPresent(rule -> rule.judge(epoch, figures));
  }

  @Override
  public boolean hasGivenUp() {
    return stopping.filter(EarlyStopping::hasGivenUp).isPresent();
  }

  @Override
  public void describe(Snapshot snapshot) {
    learner.describe(snapshot);
    stopping.ifPresent(rule -> rule.describe(snapshot.under("best")));
  }

  /** Called after the last epoch. */
  void finish() {
    stopping.ifPresent(rule -> rule.keepBest(monitor));
  }
}
