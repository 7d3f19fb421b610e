package io.leancd.core.internal.trainers;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import java.util.Arrays;

/** The arithmetic of carrying samples from an older model to a newer one. */
final class Reweighting {

  private Reweighting() {}

  /**
   * How often to keep each sample so that all count alike: its due, rounded up or down by one draw.
   */
  static int[] copies(double[] logWeights, double uniform) {
    double logMean = logMean(logWeights);
    int[] copies = new int[logWeights.length];
    double due = uniform;
    int given = 0;
    for (int sample = 0; sample < copies.length; sample++) {
      due += StrictMath.exp(logWeights[sample] - logMean);
      int reached =
          sample == copies.length - 1 ? copies.length : Math.min(copies.length, (int) due);
      copies[sample] = reached - given;
      given = reached;
    }
    return copies;
  }

  static double logMean(double[] logs) {
    double largest = Doubles.max(logs);
    return largest
        + StrictMath.log(
            Stats.meanOf(Arrays.stream(logs).map(log -> StrictMath.exp(log - largest)).toArray()));
  }

  /** The share of the samples that equal weights would need for the same precision. */
  static double effectiveShare(double[] logWeights) {
    return StrictMath.exp(
        2 * logMean(logWeights) - logMean(Arrays.stream(logWeights).map(log -> 2 * log).toArray()));
  }

  /**
   * The deviation of the change in some states' free energies: about the Fisher distance of two
   * models.
   */
  static double distance(double[] energies, double[] others) {
    return spread(minus(energies, others));
  }

  static double spread(double[] values) {
    return Stats.of(values).populationStandardDeviation();
  }

  static double[] minus(double[] values, double[] others) {
    double[] differences = new double[values.length];
    Arrays.setAll(differences, index -> values[index] - others[index]);
    return differences;
  }
}
