package io.leancd.core.internal.units;

import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.NormalTails;
import java.util.Arrays;

/**
 * Units on one side of zero, at a distance d with a density in proportion to {@code exp((pull * d −
 * γ d² / 2) / temperature)}. That is a width times the excess of a normal tail.
 */
final class HalfLine {
  final NormalTails tails;
  final float[] widths;
  final float[] gammas;

  /** Keeps the live γ. */
  HalfLine(float[] gammas) {
    this.gammas = gammas;
    tails = new NormalTails(gammas.length);
    widths = new float[gammas.length];
  }

  void take(float[] pulls, float temperature) {
    float[] cuts = tails.cuts();
    float coldness = 1 / temperature;
    for (int unit = 0; unit < widths.length; unit++) {
      widths[unit] = (float) Math.sqrt(temperature / gammas[unit]);
    }
    for (int unit = 0; unit < widths.length; unit++) {
      cuts[unit] = -coldness * pulls[unit] * widths[unit];
    }
    tails.find();
  }

  /** The density's integral, over the exponential of the tail's exponent. */
  float mass(int unit) {
    return widths[unit] * tails.masses()[unit];
  }

  float mean(int unit) {
    return widths[unit] * tails.means()[unit];
  }

  float variance(int unit) {
    return widths[unit] * widths[unit] * tails.variances()[unit];
  }

  float meanSquare(int unit) {
    return variance(unit) + mean(unit) * mean(unit);
  }

  /** Writes each unit's distance, and zeros from {@code size} on. */
  void draw(long key, int size, float[] out) {
    tails.draw(key, out);
    Kernels.FLOATS.multiply(widths, out, out);
    Arrays.fill(out, size, out.length, 0);
  }
}
