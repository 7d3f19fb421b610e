package io.leancd.core.internal.kernel;

/**
 * For each unit, the excess {@code z − x} of a standard normal z that is known to lie beyond a cut
 * x. For one thread.
 */
public final class NormalTails {
  private final float[] cuts;
  private final float[] exponents;
  private final float[] masses;
  private final float[] means;
  private final float[] variances;
  private final float[] heights;
  private final float[] signs;
  private final float[] wanted;
  private final float[] bases;
  private final float[] baseMasses;
  private final float[] reached;
  private final float[] logs;

  /** For a padded number of units. */
  public NormalTails(int length) {
    cuts = new float[length];
    exponents = new float[length];
    masses = new float[length];
    means = new float[length];
    variances = new float[length];
    heights = new float[length];
    signs = new float[length];
    wanted = new float[length];
    bases = new float[length];
    baseMasses = new float[length];
    reached = new float[length];
    logs = new float[length];
  }

  /** To be written before {@link #find}. */
  public float[] cuts() {
    return cuts;
  }

  /**
   * The integral of {@code exp(−x y − y² / 2)} over all excesses y is a mass times the exponential
   * of this.
   */
  public float[] exponents() {
    return exponents;
  }

  public float[] masses() {
    return masses;
  }

  public float[] means() {
    return means;
  }

  public float[] variances() {
    return variances;
  }

  /** Works out all else from the cuts. */
  public void find() {
    for (int i = 0; i < cuts.length; i++) {
      float below = Math.abs(cuts[i]) - cuts[i];
      exponents[i] = below * below / 8;
      heights[i] = -exponents[i];
    }
    Kernels.DRAWS.exp(heights, heights.length);
    Kernels.TAILS.moments(cuts, heights, masses, means, variances);
  }

  /**
   * Writes a draw of each excess, from the cuts and masses, and spoils what {@link #find} found.
   *
   * <p>A uniform u asks for the z with {@code Φ(−z) = u Φ(−x)}. Mirrored if it is negative, that z
   * lies in the tail beyond {@code max(x, 0)}, where the cumulative hazard is all but a parabola,
   * and two steps along parabolas solve for it. The distance is found directly, and so keeps its
   * digits however far out the cut is.
   */
  public void draw(long key, float[] out) {
    Kernels.DRAWS.uniforms(key, wanted, out.length);
    for (int i = 0; i < out.length; i++) {
      // Twice the probability beyond z, of all the mass or of twice the tail's.
      float beyond = wanted[i] * (cuts[i] < 0 ? masses[i] * (2 / ScalarTails.ROOT_TWO_PI) : 1);
      signs[i] = 1 - beyond;
      wanted[i] = Math.max(Math.min(beyond, 2 - beyond), 0x1p-24f);
      bases[i] = Math.max(cuts[i], 0);
    }
    Kernels.DRAWS.log(wanted, out.length);
    Kernels.TAILS.moments(bases, heights, baseMasses, means, variances);
    for (int i = 0; i < out.length; i++) {
      out[i] = step(-wanted[i], baseMasses[i], variances[i]);
      reached[i] = bases[i] + out[i];
    }
    Kernels.TAILS.moments(reached, heights, masses, means, variances);
    for (int i = 0; i < out.length; i++) {
      logs[i] = baseMasses[i] / masses[i];
    }
    Kernels.DRAWS.log(logs, out.length);
    for (int i = 0; i < out.length; i++) {
      float lacking = -wanted[i] - logs[i] - out[i] * (bases[i] + out[i] / 2);
      out[i] += step(lacking, masses[i], variances[i]);
    }
    for (int i = 0; i < out.length; i++) {
      out[i] = Math.max(0, Math.copySign(out[i], signs[i]) + (bases[i] - cuts[i]));
    }
  }

  /**
   * How far on the cumulative hazard has risen by so much. The hazard is 1 / mills, and its slope 1
   * − variance.
   */
  private static float step(float rise, float mills, float variance) {
    float straight = rise * mills;
    return 2 * straight / (1 + (float) Math.sqrt(1 + 2 * (1 - variance) * straight * mills));
  }
}
