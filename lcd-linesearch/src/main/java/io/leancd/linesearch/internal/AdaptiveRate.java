package io.leancd.linesearch.internal;

import io.leancd.api.Settings;
import io.leancd.api.spi.StepSizePolicy;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Raises the rate while successive gradients agree and cuts it when they oppose each other, as the
 * hypergradient of Baydin et al. 2018 would. Two things are added because of the noise of sampling:
 * a limit on the step, and a fall towards the end.
 */
public final class AdaptiveRate implements StepSizePolicy {
  @Override
  public String name() {
    return "adaptive";
  }

  @Override
  public String summary() {
    return "Rises while successive gradients agree, within a longest step, and falls towards the"
        + " end.";
  }

  /** Someone's plugin may have had the name first. */
  @Override
  public boolean isReplaceable() {
    return true;
  }

  @Override
  public Schedule start(Settings settings) {
    Map<String, Object> given = settings.asMap();
    if ("adam".equals(given.get("optimizer"))) {
      return new Adaptation(OptionalDouble.empty());
    }
    double momentum = given.get("momentum") instanceof Number number ? number.doubleValue() : 0;
    return new Adaptation(OptionalDouble.of(1 - momentum));
  }

  private static final class Adaptation implements Schedule {
    /** The change of the rate's logarithm for a cosine of 1. */
    private static final double GAIN = 0.2;

    /** The cosine at which the rate stays. Training begins on a plateau, where it is 0. */
    private static final double NEUTRAL = -0.1;

    /** The weight of the newest norm in the usual one. */
    private static final double NEWEST = 0.05;

    private static final double FINAL_SHARE = 0.01;

    /** The rate keeps within this factor of the base rate, so that it can always come back. */
    private static final double RANGE = 1e6;

    /** Empty under Adam, whose steps do not follow the norm. The base rate is then the limit. */
    private final OptionalDouble longestStep;

    private double multiple = 1;
    private double lastNorm;
    private double usualNorm;

    Adaptation(OptionalDouble longestStep) {
      this.longestStep = longestStep;
    }

    @Override
    public double rate(Update update) {
      double norm = update.gradientNorm();
      double cosine = update.gradientDotLast() / (norm * lastNorm);
      lastNorm = norm;
      // With a gradient of zero nothing is learnt, and one that is not finite is the engine's to
      // report.
      if (norm > 0 && Double.isFinite(norm)) {
        usualNorm = usualNorm == 0 ? norm : usualNorm + NEWEST * (norm - usualNorm);
        double wanted =
            Double.isFinite(cosine)
                ? multiple * StrictMath.exp(GAIN * (cosine - NEUTRAL))
                : multiple;
        // Persistent chains lag behind the model, so their gradients agree even while it swings.
        double limit =
            longestStep.isPresent()
                ? longestStep.getAsDouble() / (usualNorm * update.baseRate())
                : 1;
        multiple = Math.min(Math.min(limit, RANGE), Math.max(wanted, 1 / RANGE));
      }
      return update.baseRate() * multiple * update.fallingTo(FINAL_SHARE);
    }

    @Override
    public double finalShare() {
      return FINAL_SHARE;
    }

    @Override
    public double[] state() {
      return new double[] {multiple, lastNorm, usualNorm};
    }

    @Override
    public void restore(double[] state) {
      multiple = state[0];
      lastNorm = state[1];
      usualNorm = state[2];
    }
  }
}
