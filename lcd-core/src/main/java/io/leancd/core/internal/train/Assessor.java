package io.leancd.core.internal.train;

import io.leancd.api.Monitor;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.model.DeepMachine;
import io.leancd.core.internal.plan.Monitoring;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Measures a stage after each epoch, and stops it early if the settings ask. */
public final class Assessor {
  private final Measurements measurements;
  private final Monitor monitor;
  private final int likelihoodEvery;
  private final Optional<EarlyStopping> stopping;

  @Inject
  public Assessor(
      Monitoring monitoring,
      Measurements measurements,
      DeepMachine deep,
      Scales scales,
      Monitor monitor) {
    this.measurements = measurements;
    this.monitor = monitor;
    this.likelihoodEvery = monitoring.likelihoodEvery();
    this.stopping =
        monitoring
            .patience()
            .map(
                epochs ->
                    new EarlyStopping(
                        measurements.deciding(monitoring.metric()),
                        epochs,
                        deep.layers(),
                        scales.state()));
  }

  /** It changes no state, and so can be stopped. */
  Map<String, Object> measure(long epoch, OptionalDouble trainersLogZ) {
    boolean likelihood =
        (likelihoodEvery > 0 && epoch % likelihoodEvery == 0)
            || stopping.filter(EarlyStopping::needsLikelihood).isPresent();
    return measurements.take(epoch, likelihood, trainersLogZ);
  }

  void judge(long epoch, Map<String, Object> figures) {
    stopping.ifPresent(rule -> rule.judge(epoch, figures));
  }

  /** Whether the stage should end before its last epoch. */
  boolean hasGivenUp() {
    return stopping.filter(EarlyStopping::hasGivenUp).isPresent();
  }

  void describe(SavedState saved) {
    stopping.ifPresent(rule -> rule.describe(saved.under("best")));
  }

  /** Called after the last epoch. */
  void finish() {
    stopping.ifPresent(rule -> rule.keepBest(monitor));
  }
}
