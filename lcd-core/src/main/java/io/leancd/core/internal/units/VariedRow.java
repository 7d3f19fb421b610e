package io.leancd.core.internal.units;

/** A row under an RBM, and what the hidden layer would make of a change to it. */
public interface VariedRow {
  /** In place of a unit. */
  int NONE = -1;

  float cell(int unit);

  /** False for a gap, whose cell is only an expected value. */
  boolean isKnown(int unit);

  float bias(int unit);

  float[] weights(int unit);

  /**
   * What the hidden layer adds to the log odds, if one unit goes from 1 to 0 and another changes.
   */
  double gain(int off, int unit, float change);
}
