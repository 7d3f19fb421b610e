package io.leancd.core.internal.kernel;

/** {@code log Σ exp(x)} of numbers that arrive one by one, without overflow. */
public final class LogSum {
  /** A term this far below the largest cannot change the sum. */
  private static final double NEGLIGIBLE = -40;

  private double largest = Double.NEGATIVE_INFINITY;
  private double sum;

  public static double of(double... logs) {
    LogSum total = new LogSum();
    for (double log : logs) {
      total.add(log);
    }
    return total.value();
  }

  public void add(double log) {
    if (log > largest) {
      sum = sum * StrictMath.exp(largest - log) + 1;
      largest = log;
    } else if (log - largest > NEGLIGIBLE) {
      sum += StrictMath.exp(log - largest);
    } else if (Double.isNaN(log)) {
      sum = log;
    }
  }

  public double value() {
    return largest + StrictMath.log(sum);
  }

  public double largest() {
    return largest;
  }
}
