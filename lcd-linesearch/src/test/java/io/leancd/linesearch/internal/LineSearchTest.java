package io.leancd.linesearch.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.StepSizePolicy.Schedule;
import io.leancd.api.spi.StepSizePolicy.Slope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search on slopes given by formulas, whose zeros are known. */
class LineSearchTest {
  private static final double BASE = 0.1;

  private static Schedule schedule(Map<String, ?> settings) {
    return new LineSearch().start(Settings.of(settings));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-5, 0.003, 0.1, 0.37, 6, 9.9})
  void findsTheZeroOfStraightAndBentSlopes(double zero) {
    Line straight = new Line(rate -> zero - rate, 1e-13);
    assertThat(schedule(Map.of()).rate(straight)).isCloseTo(zero, withinPercentage(1e-6));
    Line bent = new Line(rate -> Math.exp(-rate / zero) - Math.exp(-1), 1e-13);
    assertThat(schedule(Map.of("line-search.probes", 25)).rate(bent))
        .isCloseTo(zero, withinPercentage(1));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 10})
  void keepsToItsProbesAndNeverGoesBeyondThem(int probes) {
    Line line = new Line(rate -> 8 - rate * rate * rate, 0);
    double rate = schedule(Map.of("line-search.probes", probes)).rate(line);
    assertThat(line.probed).hasSize(probes);
    assertThat(rate).isPositive().isLessThanOrEqualTo(Collections.max(line.probed));
  }

  @Test
  void stopsAtTheCap() {
    Line line = new Line(rate -> 1, 0.01);
    assertThat(schedule(Map.of("line-search.cap", 20)).rate(line)).isEqualTo(2);
    assertThat(line.probed).containsExactly(0.0, 0.1, 0.4, 1.6, 2.0);
  }

  @Test
  void stopsWhereTheSlopeIsFlatWithinItsNoise() {
    Line line = new Line(rate -> 0.4005 - rate, 0.01);
    assertThat(schedule(Map.of()).rate(line)).isEqualTo(0.4);
    assertThat(line.probed).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"0.19, 0.1", "-5, 0.1", "0, 0", "5, Infinity", "NaN, 0.1", "5, NaN"})
  void takesTheBaseRateAfterOneProbeOfNoise(double slope, double error) {
    Schedule schedule = schedule(Map.of());
    schedule.rate(new Line(rate -> 3 - rate, 0.1));
    Line line = new Line(rate -> slope, error);
    assertThat(schedule.rate(line)).isEqualTo(BASE);
    assertThat(line.probed).containsExactly(0.0);
  }

  @ParameterizedTest
  @CsvSource({"0, 1, 10", "1, 1, 1.6", "100, 1, 0.1", "0, Infinity, 0.1"})
  void crossesThePlateauAsFarAsTheSlopeDoesNotClearlyFall(
      double bend, double error, double expected) {
    assertThat(schedule(Map.of()).rate(new Line(rate -> 0.5 - bend * rate, error)))
        .isEqualTo(expected);
  }

  @Test
  void fallsBackOnTheShorterOfTheBaseRateAndTheLastFind() {
    Schedule schedule = schedule(Map.of());
    Line noise = new Line(rate -> 0, 1);
    schedule.rate(new Line(rate -> 3 - rate, 0));
    assertThat(schedule.rate(noise)).isEqualTo(BASE);
    schedule.rate(new Line(rate -> 0.02 - rate, 1e-13));
    assertThat(schedule.rate(noise)).isCloseTo(0.02, within(1e-9));

    Schedule restored = schedule(Map.of());
    restored.restore(schedule.state());
    assertThat(restored.rate(noise)).isCloseTo(0.02, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0})
  void staysShortOfRatesAtWhichTheSlopeMeansNothing(double broken) {
    Line line = new Line(rate -> rate < 0.05 ? 1 : broken, 0);
    assertThat(schedule(Map.of()).rate(line)).isStrictlyBetween(0.0, 0.05);
  }

  @ParameterizedTest
  @CsvSource({"line-search.probes, 1", "line-search.cap, 0.5", "line-search.significance, -1"})
  void refusesSettingsOutOfRange(String key, String value) {
    assertThatThrownBy(() -> schedule(Map.of(key, value)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(key);
  }

  @Test
  void whereMostSlopesAreNoiseTheRateFallsAndALuckySlopeIsNotFollowed() {
    Schedule schedule = schedule(Map.of());
    schedule.rate(new Line(rate -> 3 - rate, 0.1));
    for (int update = 0; update < 30; update++) {
      schedule.rate(new Halfway(rate -> 0));
    }
    Schedule restored = schedule(Map.of());
    restored.restore(schedule.state());
    for (Schedule either : List.of(schedule, restored)) {
      Line lucky = new Halfway(rate -> 3 - rate);
      assertThat(either.rate(lucky)).isCloseTo(BASE * 0.505, within(1e-12));
      assertThat(lucky.probed).containsExactly(0.0);
      assertThat(either.finalShare()).isEqualTo(0.01);
    }
  }

  @Test
  void takesTheStatesOfOlderCheckpoints() {
    Schedule schedule = schedule(Map.of());
    schedule.restore(new double[] {1, 0});
    assertThat(schedule.rate(new Line(rate -> 0, 1))).isEqualTo(100 * BASE);
    schedule.restore(new double[] {0.5});
    assertThat(schedule.rate(new Line(rate -> 0, 1))).isEqualTo(0.5 * BASE);
  }

  /** An update of a small batch in the middle of a run. */
  private static final class Halfway extends Line {
    Halfway(DoubleUnaryOperator slope) {
      super(slope, 1);
    }

    @Override
    public long index() {
      return 500;
    }

    @Override
    public long horizon() {
      return 1000;
    }

    @Override
    public int updatesPerEpoch() {
      return 100;
    }
  }

  private static class Line implements StepSizePolicy.Update {
    final List<Double> probed = new ArrayList<>();
    private final DoubleUnaryOperator slope;
    private final double error;

    Line(DoubleUnaryOperator slope, double error) {
      this.slope = slope;
      this.error = error;
    }

    @Override
    public Slope slope(double rate) {
      probed.add(rate);
      return new Slope(slope.applyAsDouble(rate), error);
    }

    @Override
    public double baseRate() {
      return BASE;
    }

    @Override
    public long index() {
      return 0;
    }

    @Override
    public long horizon() {
      return 1;
    }

    @Override
    public int updatesPerEpoch() {
      return 1;
    }
  }
}
