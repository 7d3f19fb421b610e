package io.leancd.core.tuning;

import java.util.Comparator;
import java.util.Objects;

/** A run that has ended. */
record Result(Run run, Outcome outcome) {
  /** Of runs that did not fail. */
  static final Comparator<Result> BY_SCORE =
      Comparator.comparing(Result::score, Score.BEST_FIRST)
          .thenComparingDouble(result -> result.run.work())
          .thenComparingInt(result -> result.run.trial());

  /** The same, with those that the check distrusts last. */
  static final Comparator<Result> RANK =
      Comparator.comparing((Result result) -> !result.isSound()).thenComparing(BY_SCORE);

  boolean failed() {
    return outcome.score() == null;
  }

  boolean isSound() {
    return outcome.faults().isEmpty();
  }

  boolean mayWin() {
    return run.mayWin() && !failed();
  }

  Score score() {
    return Objects.requireNonNull(outcome.score());
  }

  /** The time that a like run would take. */
  double secondsOf(Run other) {
    return outcome.seconds() * other.work() / run.work();
  }
}
