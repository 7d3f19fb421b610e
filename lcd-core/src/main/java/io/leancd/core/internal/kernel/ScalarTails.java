package io.leancd.core.internal.kernel;

/**
 * The plain form of {@link TailKernels}. Beyond a cut a ≥ 0, let {@code f = E[(z − a)²] / E[z −
 * a]}. Laplace's continued fraction gives the mean excess as {@code 1 / (a + f)}, and Mills's ratio
 * as one over a plus that. So a fit of f gives all three figures without a difference of large
 * numbers.
 */
final class ScalarTails implements TailKernels {
  static final float ROOT_TWO_PI = 2.5066283f;

  /** Up to here the polynomials fit a float. */
  static final float FARTHEST = 1e7f;

  // f, as a ratio of polynomials in a, within 4e-7 of it relatively.
  static final float TOP_0 = 1.2533146f;
  static final float TOP_1 = 0.79423535f;
  static final float TOP_2 = 0.25592196f;
  static final float TOP_3 = 0.04670113f;
  static final float TOP_4 = 0.0043055303f;
  static final float BOTTOM_1 = 0.97617185f;
  static final float BOTTOM_2 = 0.46764952f;
  static final float BOTTOM_3 = 0.13440582f;
  static final float BOTTOM_4 = 0.023350691f;
  static final float BOTTOM_5 = 0.002152765f;

  @Override
  public void moments(
      float[] cuts, float[] heights, float[] masses, float[] means, float[] variances) {
    for (int i = 0; i < cuts.length; i++) {
      float a = Math.abs(cuts[i]);
      float c = Math.min(a, FARTHEST);
      float top = (((c * TOP_4 + TOP_3) * c + TOP_2) * c + TOP_1) * c + TOP_0;
      float bottom =
          ((((c * BOTTOM_5 + BOTTOM_4) * c + BOTTOM_3) * c + BOTTOM_2) * c + BOTTOM_1) * c + 1;
      float f = top / bottom;
      float excess = 1 / (a + f);
      float mills = 1 / (a + excess);
      if (cuts[i] < 0) {
        masses[i] = ROOT_TWO_PI - mills * heights[i];
        float hazard = heights[i] / masses[i];
        means[i] = hazard + a;
        variances[i] = 1 - hazard * means[i];
      } else {
        masses[i] = mills;
        means[i] = excess;
        variances[i] = (f - excess) * excess;
      }
    }
  }
}
