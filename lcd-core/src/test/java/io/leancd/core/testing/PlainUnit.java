package io.leancd.core.testing;

import io.leancd.api.HiddenType;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.special.Erf;

/**
 * A continuous hidden unit with the input I, plainly and in double precision. Its potential is
 * {@code g h² / 2 + t h}, with one g and t above zero and others below. A ReLU has an infinite g
 * below.
 */
public record PlainUnit(double gAbove, double gBelow, double tAbove, double tBelow, double input) {
  /** One unit of a layer, whose field includes its bias. */
  public static PlainUnit of(HiddenType type, float[][] potential, int unit, double field) {
    double gamma = potential[0][unit];
    return switch (type) {
      case GAUSSIAN -> new PlainUnit(gamma, gamma, 0, 0, field);
      case RELU -> new PlainUnit(gamma, Double.POSITIVE_INFINITY, 0, 0, field);
      case DRELU ->
          new PlainUnit(gamma, potential[1][unit], potential[2][unit], -potential[2][unit], field);
      case BINARY -> throw new IllegalArgumentException("not continuous");
    };
  }

  /** The same unit with its energy over a temperature. */
  public PlainUnit at(double temperature) {
    return new PlainUnit(
        gAbove / temperature,
        gBelow / temperature,
        tAbove / temperature,
        tBelow / temperature,
        input / temperature);
  }

  /** The log of Mills's ratio, {@code √(π/2) erfcx(x / √2)}. */
  static double logMills(double x) {
    if (x < 5) {
      return Math.log(Math.sqrt(Math.PI / 2) * Erf.erfc(x / Math.sqrt(2))) + x * x / 2;
    }
    return -Math.log(x + fraction(x, 1));
  }

  /** Laplace's continued fraction, from its nth term on. */
  private static double fraction(double x, int from) {
    double tail = 0;
    for (int n = 200; n >= from; n--) {
      tail = n / (x + tail);
    }
    return tail;
  }

  /** One side, at a distance from zero. */
  private record Side(double g, double pull) {
    double cut() {
      return -pull / Math.sqrt(g);
    }

    double logMass() {
      return logMills(cut()) - Math.log(g) / 2;
    }

    double excess() {
      return cut() < 5 ? Math.exp(-logMills(cut())) - cut() : fraction(cut(), 1);
    }

    double mean() {
      return excess() / Math.sqrt(g);
    }

    double variance() {
      return (1 - excess() * (excess() + cut())) / g;
    }

    /** The probability of lying farther out than this. */
    double beyond(double distance) {
      double far = cut() + distance * Math.sqrt(g);
      return Double.isInfinite(g)
          ? 0
          : Math.exp(logMills(far) - logMills(cut()) - (far - cut()) * (far + cut()) / 2);
    }
  }

  private Side above() {
    return new Side(gAbove, input - tAbove);
  }

  private Side below() {
    return new Side(gBelow, tBelow - input);
  }

  /** G, the log of the integral over h. */
  public double logPartition() {
    return Textbook.logSumExp(DoubleStream.of(above().logMass(), below().logMass()));
  }

  /** P(h > 0). */
  public double positive() {
    return Textbook.sigmoid(above().logMass() - below().logMass());
  }

  private double negative() {
    return Textbook.sigmoid(below().logMass() - above().logMass());
  }

  public double mean() {
    return positive() * above().mean() - negative() * below().mean();
  }

  public double variance() {
    return positive() * above().variance()
        + negative() * below().variance()
        + positive() * negative() * Math.pow(above().mean() + below().mean(), 2);
  }

  /** P(h > x). */
  public double beyond(double x) {
    return x >= 0 ? positive() * above().beyond(x) : 1 - negative() * below().beyond(-x);
  }
}
