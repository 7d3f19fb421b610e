package io.leancd.core.tuning;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Warning;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Some settings that a {@link Search} tried, at the length that suited them best. Immutable. */
public final class Trial {
  /** How a trial ended. A search ranks them in this order. */
  public enum Status {
    /** The check found nothing wrong. */
    SOUND,
    /** The check found a fault. */
    DISTRUSTED,
    /** It did too poorly in a short run to get the epochs that were asked for. */
    DROPPED,
    /** It diverged, or its settings were refused. */
    FAILED
  }

  static final Comparator<Trial> RANK =
      Comparator.comparing(Trial::status)
          .thenComparingInt(
              trial -> trial.status() == Status.DROPPED ? -trial.result.run().level() : 0)
          .thenComparing(
              (one, other) ->
                  one.result.failed()
                      ? Integer.compare(one.number(), other.number())
                      : Result.RANK.compare(one.result, other.result));

  private final List<Result> runs;
  private final Result result;
  private final Result winner;
  private final Settings settings;
  private final boolean predicts;

  Trial(List<Result> runs, Result winner, Space space, boolean predicts) {
    this.runs = runs.stream().sorted(Comparator.comparingInt(one -> one.run().level())).toList();
    this.result =
        runs.stream()
            .filter(Result::mayWin)
            .min(Result.RANK)
            .orElse(this.runs.get(runs.size() - 1));
    this.winner = winner;
    this.settings =
        space
            .shown(result.run().candidate().inForce())
            .with(TrainingSettings.EPOCHS, result.run().epochs());
    this.predicts = predicts;
  }

  /** From 1, in the order in which the trials began. */
  public int number() {
    return result.run().trial();
  }

  /** The settings that the search varied, and the epochs. */
  public Settings settings() {
    return settings;
  }

  public Status status() {
    if (!result.mayWin()) {
      return result.failed() ? Status.FAILED : Status.DROPPED;
    }
    return result.isSound() ? Status.SOUND : Status.DISTRUSTED;
  }

  /** The held-out figure that {@link Search#measure} names, unless the trial failed. */
  public OptionalDouble score() {
    return result.failed() ? OptionalDouble.empty() : OptionalDouble.of(figure(result));
  }

  private double figure(Result run) {
    return predicts ? Math.abs(run.score().value()) : run.score().value();
  }

  /** The score's standard error, from the choice of rows and of seeds. */
  public OptionalDouble standardError() {
    return result.failed()
        ? OptionalDouble.empty()
        : OptionalDouble.of(result.score().standardError());
  }

  /**
   * Whether the score is within two standard errors of the best's, row for row, so that these rows
   * cannot tell them apart.
   */
  public boolean isTiedWithBest() {
    return result.mayWin()
        && Math.abs(behind()) <= 2 * result.score().standardErrorAgainst(winner.score());
  }

  double behind() {
    return winner.score().value() - result.score().value();
  }

  /** What the check found, or why the trial failed. */
  public List<Warning> faults() {
    return result.outcome().faults();
  }

  /** The score at each number of epochs that was tried and did not fail. */
  public SortedMap<Integer, Double> scoresByEpochs() {
    SortedMap<Integer, Double> scores = new TreeMap<>();
    runs.stream()
        .filter(run -> !run.failed())
        .forEach(run -> scores.put(run.run().epochs(), figure(run)));
    return scores;
  }

  /**
   * All of this as a row of a table: numbers, text, booleans, and the settings under their keys.
   */
  public Map<String, Object> figures() {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("trial", number());
    row.put("status", status().name().toLowerCase(Locale.ROOT));
    if (!result.failed()) {
      row.put(Search.measure(predicts), figure(result));
      row.put("standard_error", result.score().standardError());
      row.put("behind_best", behind());
      row.put("behind_error", result.score().standardErrorAgainst(winner.score()));
    }
    row.put("tied", isTiedWithBest());
    row.putAll(settings.asMap());
    row.put("seconds", runs.stream().mapToDouble(run -> run.outcome().seconds()).sum());
    row.put("faults", faults().stream().map(Warning::code).toList());
    return row;
  }

  @Override
  public String toString() {
    String varied =
        Joiner.on(", ")
            .withKeyValueSeparator(' ')
            .join(Maps.transformValues(settings.asMap(), Trial::brief));
    return result.failed()
        ? "trial %s (%s), which failed".formatted(number(), varied)
        : String.format(
            Locale.ROOT,
            "trial %d (%s), with a held-out %s of %.4f",
            number(),
            varied,
            predicts ? "error" : "log-likelihood",
            figure(result));
  }

  private static Object brief(@Nullable Object value) {
    if (value instanceof Double number) {
      return BigDecimal.valueOf(number)
          .round(new MathContext(3))
          .stripTrailingZeros()
          .toPlainString();
    }
    return value instanceof List<?> items ? Joiner.on(',').join(items) : String.valueOf(value);
  }
}
