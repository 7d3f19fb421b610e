package io.leancd.core.testing;

import io.leancd.api.Rbm;
import io.leancd.api.Units;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * RBMs and rows with two modes, near all 0 and near all 1, between which no Gibbs chain crosses.
 */
public final class TwoModes {
  private TwoModes() {}

  /**
   * Every weight is equal, and the mode of ones has {@code exp(tilt)} times the mass of the other.
   */
  public static Rbm rbm(int visible, int hidden, float weight, float tilt) {
    float[][] weights = new float[visible][hidden];
    Arrays.stream(weights).forEach(row -> Arrays.fill(row, weight));
    float[] visibleBias = new float[visible];
    float[] hiddenBias = new float[hidden];
    Arrays.fill(visibleBias, -weight * hidden / 2);
    Arrays.fill(hiddenBias, -weight * visible / 2 + tilt / hidden);
    return new Rbm(Units.binary(visible), weights, visibleBias, hiddenBias);
  }

  /** Rows of which a share are ones and the others zeros, with a tenth of their cells flipped. */
  public static float[][] rows(int count, int columns, double share, long seed) {
    Random random = new Random(seed);
    float[][] rows = new float[count][columns];
    for (int row = 0; row < count; row++) {
      boolean ones = (int) ((row + 1) * share) > (int) (row * share);
      for (int column = 0; column < columns; column++) {
        rows[row][column] = ones ^ (random.nextDouble() < 0.1) ? 1 : 0;
      }
    }
    return rows;
  }

  public static double mean(float[] row) {
    return IntStream.range(0, row.length).mapToDouble(unit -> row[unit]).average().orElseThrow();
  }

  public static double shareOfOnes(float[][] rows) {
    return Arrays.stream(rows).filter(row -> mean(row) > 0.5).count() / (double) rows.length;
  }
}
