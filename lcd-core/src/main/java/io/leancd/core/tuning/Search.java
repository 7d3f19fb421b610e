package io.leancd.core.tuning;

import io.leancd.api.Metrics;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import java.util.List;
import java.util.Locale;

/** What a {@link Tuning} found. Immutable. */
public final class Search {
  private final Model model;
  private final Settings settings;
  private final List<Trial> trials;
  private final boolean predicts;

  Search(Model model, Settings settings, List<Trial> trials, boolean predicts) {
    this.model = model;
    this.settings = settings;
    this.trials = trials.stream().sorted(Trial.RANK).toList();
    this.predicts = predicts;
  }

  /** The best trial's model, from the first seed. */
  public Model model() {
    return model;
  }

  /** Every setting of that model: a training with these, on the same rows, gives its bits. */
  public Settings settings() {
    return settings;
  }

  public Trial best() {
    return trials.get(0);
  }

  /** All trials, the best first. */
  public List<Trial> trials() {
    return trials;
  }

  /** What a score is: {@code log_likelihood}, in nats a row, or a target's {@code class_error}. */
  public String measure() {
    return measure(predicts);
  }

  static String measure(boolean predicts) {
    return predicts ? Metrics.CLASS_ERROR : Metrics.LOG_LIKELIHOOD;
  }

  /** A few sentences. */
  public String summary() {
    long tied = trials.stream().skip(1).filter(Trial::isTiedWithBest).count();
    long passedOver =
        trials.stream()
            .filter(trial -> trial.status() == Trial.Status.DISTRUSTED && trial.behind() < 0)
            .count();
    return String.format(
            Locale.ROOT,
            "The best of %d is %s (standard error %.2g).",
            trials.size(),
            best(),
            best().standardError().orElseThrow())
        + (tied == 0 ? "" : " Trials that are tied with it on these rows: %s.".formatted(tied))
        + (passedOver == 0
            ? ""
            : " The check distrusts %s that scored better.".formatted(passedOver));
  }

  @Override
  public String toString() {
    return summary();
  }
}
