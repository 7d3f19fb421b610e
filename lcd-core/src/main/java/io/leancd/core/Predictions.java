package io.leancd.core;

import io.leancd.core.internal.likelihood.ClassProbabilities;
import java.util.OptionalDouble;

/**
 * What a model makes of some rows' target. Classes count from 0, and means weigh each row by its
 * weight. Immutable.
 */
public final class Predictions {
  private final ClassProbabilities found;

  Predictions(ClassProbabilities found) {
    this.found = found;
  }

  public int rows() {
    return found.labels().length;
  }

  /**
   * Each class's probability given the row's other known cells. The row's own label plays no part.
   */
  public double[] probabilities(int row) {
    return found.probabilities()[row].clone();
  }

  /** The likeliest class. */
  public int predicted(int row) {
    return found.predicted(row);
  }

  /** The rows that came with a label, on which the error and the AUC are measured. */
  public int labelledRows() {
    return (int) found.labelled().count();
  }

  /** The share of those that is predicted wrongly. */
  public OptionalDouble error() {
    return found.error();
  }

  /**
   * The area under the ROC curve; of more than two classes, the mean over each against the rest.
   * The labels must be of two classes or more.
   */
  public OptionalDouble auc() {
    return found.auc();
  }
}
