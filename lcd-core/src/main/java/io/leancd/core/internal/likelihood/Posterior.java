package io.leancd.core.internal.likelihood;

import io.leancd.core.internal.kernel.UnitHash;
import io.leancd.core.internal.random.Address;
import org.apache.commons.math3.util.MathArrays;

/**
 * What follows from a row's known cells, gathered from weighted terms: the sum of the weights, the
 * means under them, and one draw.
 */
public final class Posterior {
  /** A term this far below the largest changes no mean that a float holds. */
  private static final double NEGLIGIBLE = -20;

  /**
   * One term of the sum. Its arrays may be padded, and need only be valid during the call that
   * takes it.
   */
  interface Term {
    float[] visibleMeans();

    float[] hiddenMeans();

    float[] draw(long key);
  }

  private final long key;
  private final double[] visible;
  private final double[] hidden;
  private final float[] drawn;
  private double largest = Double.NEGATIVE_INFINITY;
  private double sum;
  private int terms;
  private double variance;

  Posterior(int visibleUnits, int hiddenUnits, long key) {
    this.key = key;
    visible = new double[visibleUnits];
    hidden = new double[hiddenUnits];
    drawn = new float[visibleUnits];
  }

  void add(double logWeight, Term term) {
    long own = Address.with(key, terms++);
    if (logWeight > largest) {
      double shrinking = StrictMath.exp(largest - logWeight);
      sum *= shrinking;
      MathArrays.scaleInPlace(shrinking, visible);
      MathArrays.scaleInPlace(shrinking, hidden);
      largest = logWeight;
    }
    double weight = StrictMath.exp(logWeight - largest);
    sum += weight;
    // Few terms are cheap, and a class's tiny probability still ranks its row.
    if (logWeight - largest > NEGLIGIBLE || terms <= visible.length) {
      addTo(visible, weight, term.visibleMeans());
      addTo(hidden, weight, term.hiddenMeans());
      if (UnitHash.uniform(own, 0) * sum < weight) {
        System.arraycopy(term.draw(Address.with(own, 1)), 0, drawn, 0, drawn.length);
      }
    }
  }

  private static void addTo(double[] sums, double weight, float[] values) {
    for (int unit = 0; unit < sums.length; unit++) {
      sums[unit] += weight * values[unit];
    }
  }

  void setVariance(double ofLogWeight) {
    variance = ofLogWeight;
  }

  /** The log of the row's unnormalised probability, with its gaps summed out. */
  double logWeight() {
    return largest + StrictMath.log(sum);
  }

  /** That of {@link #logWeight}; 0 if it is exact. */
  double variance() {
    return variance;
  }

  /** The units of the gaps. */
  int size() {
    return visible.length;
  }

  /** One missing unit's mean, counted among those of the gaps. */
  double mean(int place) {
    return visible[place] / sum;
  }

  /** Those of the gaps' units. */
  public float[] visibleMeans() {
    return shares(visible);
  }

  public float[] hiddenMeans() {
    return shares(hidden);
  }

  private float[] shares(double[] sums) {
    float[] means = new float[sums.length];
    for (int unit = 0; unit < means.length; unit++) {
      means[unit] = (float) (sums[unit] / sum);
    }
    return means;
  }

  /** The gaps' units in one joint draw. */
  public float[] draw() {
    return drawn.clone();
  }
}
