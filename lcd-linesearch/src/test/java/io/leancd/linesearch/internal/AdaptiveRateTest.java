package io.leancd.linesearch.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Settings;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.Training;
import io.leancd.core.testing.Heard;
import io.leancd.core.testing.Textbook;
import io.leancd.core.testing.TwoModes;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdaptiveRateTest {
  private record Seen(double baseRate, double gradientNorm, double cosine, long index)
      implements StepSizePolicy.Update {
    @Override
    public long horizon() {
      return 100;
    }

    @Override
    public int updatesPerEpoch() {
      return 1;
    }

    @Override
    public double gradientDotLast() {
      return cosine * gradientNorm * gradientNorm;
    }

    @Override
    public StepSizePolicy.Slope slope(double rate) {
      throw new AssertionError("It needs no slope.");
    }
  }

  private static double after(int updates, Seen seen, Map<String, ?> settings) {
    StepSizePolicy.Schedule schedule = new AdaptiveRate().start(Settings.of(settings));
    for (int update = 0; update < updates; update++) {
      schedule.rate(seen);
    }
    return schedule.rate(seen);
  }

  @ParameterizedTest
  @CsvSource({"1, 2.2", "0, 0.2", "-0.1, 0", "-1, -1.8"})
  void theRatesLogarithmFollowsTheCosine(double cosine, double change) {
    assertThat(after(10, new Seen(0.001, 2, cosine, 0), Map.of()))
        .isCloseTo(0.001 * Math.exp(change), within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({"0.001, 0, 0.125", "50, 0, 0.125", "50, 50, 0.063125", "50, 700, 0.00125"})
  void theStepIsLimitedAndFalls(double base, long index, double expected) {
    assertThat(after(100, new Seen(base, 4, 1, index), Map.of("momentum", 0.5)))
        .isCloseTo(expected, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, Double.NaN, Double.POSITIVE_INFINITY})
  void aGradientThatSaysNothingLeavesTheRate(double norm) {
    assertThat(after(5, new Seen(0.1, norm, 1, 0), Map.of())).isEqualTo(0.1);
  }

  private static Training adapting(double rate) {
    return Training.on(TwoModes.rows(1000, 10, 0.5, 1))
        .set("hidden", 4)
        .set("epochs", 100)
        .set("trainer", "pcd")
        .set("optimizer", "sgd")
        .set("step-size", "adaptive")
        .set("rate", rate)
        .set("monitor.rows", 0);
  }

  /** The rows' own distribution has the entropy of a coin and of ten flips with a chance of 0.1. */
  @ParameterizedTest
  @CsvSource({"0.0001, 1", "0.03, 2", "100, 3"})
  void findsTheRowsDistributionFromAnyRate(double rate, int seed) {
    double entropy = Math.log(2) - 10 * (0.1 * Math.log(0.1) + 0.9 * Math.log(0.9));
    assertThat(
            new Textbook(adapting(rate).seed(seed).run().bottom())
                .logLikelihood(TwoModes.rows(5000, 10, 0.5, 2)))
        .isCloseTo(-entropy, within(0.1));
  }

  @Test
  void underAdamItNeverPassesTheBaseRate() {
    Heard heard = new Heard();
    adapting(0.001).set("optimizer", "adam").set("epochs", 10).monitor(heard).run();
    assertThat(heard.epochs)
        .hasSize(10)
        .allSatisfy(
            epoch -> assertThat((double) epoch.values().get("rate")).isBetween(1e-6, 0.001));
  }

  @Test
  void aRunPastItsPlanIsWarned() {
    Heard heard = new Heard();
    adapting(0.1).set("epochs", 2).set("planned-epochs", 1).monitor(heard).run();
    assertThat(heard.codes).contains("rate-has-fallen");
  }
}
