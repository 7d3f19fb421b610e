package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.core.internal.likelihood.AnnealedRuns;
import io.leancd.core.internal.likelihood.LogZOptions;
import java.io.Serializable;

/**
 * Some consecutive runs of an annealing, from {@link Evaluation#anneal}. Ranges that were run
 * apart, on any machines, merge into the bits of one call. Immutable, and serializable between
 * equal releases.
 */
public final class AnnealingRuns implements Serializable {
  private static final long serialVersionUID = 1L;

  /** All that decides the runs but their numbers. */
  private final String origin;

  private final AnnealedRuns runs;

  AnnealingRuns(String origin, AnnealedRuns runs) {
    this.origin = origin;
    this.runs = runs;
  }

  /** The number of the first run, from 0. */
  public int first() {
    return runs.first();
  }

  public int count() {
    return runs.logZs().length;
  }

  /**
   * These runs and those that come just before or after them.
   *
   * @throws BadInputException if they leave a gap or overlap, or differ in model, rows or settings
   */
  public AnnealingRuns merge(AnnealingRuns other) {
    if (!origin.equals(other.origin)) {
      throw new BadInputException(
          "These runs differ in their model, rows, method, temperatures or seed; anneal them"
              + " alike.");
    }
    if (other.first() < first()) {
      return other.merge(this);
    }
    if (other.first() != runs.end()) {
      throw new BadInputException(
          "Runs %d to %d and %d to %d are not neighbours; merge ranges in their order, each once."
              .formatted(first(), runs.end() - 1, other.first(), other.runs.end() - 1));
    }
    return new AnnealingRuns(origin, runs.followedBy(other.runs));
  }

  /**
   * What these runs say of log Z.
   *
   * @throws BadInputException if they are too few for an interval
   */
  public Estimate logZ() {
    if (count() < LogZOptions.FEWEST_RUNS) {
      throw new BadInputException(
          "An estimate needs %d runs, but these are %d; merge more."
              .formatted(LogZOptions.FEWEST_RUNS, count()));
    }
    return Found.of(runs.figure());
  }
}
