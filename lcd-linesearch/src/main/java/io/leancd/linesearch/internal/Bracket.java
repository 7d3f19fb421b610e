package io.leancd.linesearch.internal;

/** What is known of where a slope that is positive at 0 falls to zero, up to a cap. */
final class Bracket {
  /** The factor between trials until one has gone too far. */
  static final double GROWTH = 4;

  /**
   * Trials keep this share of the bracket from its ends, or a sharply bent slope would stall them.
   */
  private static final double MARGIN = 0.1;

  private final double cap;
  private double low;
  private double lowSlope;
  private double high = Double.POSITIVE_INFINITY;
  private double highSlope;

  Bracket(double slopeAtZero, double cap) {
    this.lowSlope = slopeAtZero;
    this.cap = cap;
  }

  /** Takes the slope at a point inside. One that is not finite counts as too far. */
  void add(double point, double slope) {
    if (slope > 0 && Double.isFinite(slope)) {
      low = point;
      lowSlope = slope;
    } else {
      high = point;
      highSlope = slope;
    }
  }

  /** Whether the slope is still positive at the cap. */
  boolean isAtCap() {
    return low >= cap;
  }

  double nextTrial() {
    if (Double.isInfinite(high)) {
      return Math.min(cap, GROWTH * low);
    }
    double share = Math.max(MARGIN, Math.min(1 - MARGIN, crossing()));
    // Chains that no longer move give a slope of exactly 0, which says nothing of how far it is.
    return low + (highSlope == 0 ? 0.5 : share) * (high - low);
  }

  /** The estimate of the zero, which is above 0 and never beyond what was probed. */
  double best() {
    if (Double.isInfinite(high)) {
      return low;
    }
    if (crossing() == 0) {
      return low > 0 ? low : nextTrial();
    }
    return low + crossing() * (high - low);
  }

  /** The share of the bracket at which the chord meets zero; 0 if its far end is of no use. */
  private double crossing() {
    return highSlope < 0 ? lowSlope / (lowSlope - highSlope) : 0;
  }
}
