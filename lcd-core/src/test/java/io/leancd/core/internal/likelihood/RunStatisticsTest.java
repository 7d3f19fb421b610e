package io.leancd.core.internal.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunStatisticsTest {
  @ParameterizedTest
  @CsvSource({"9, 2.262", "30, 2.042", "99, 1.984"})
  void quantilesAreThoseOfTheTables(int degrees, double expected) {
    assertThat(RunStatistics.studentQuantile(degrees)).isCloseTo(expected, within(0.004));
  }

  @Test
  void forwardRunsAreAveragedAsWeightsAndReverseRunsAsLogs() {
    // Ten weights of 1 and ten of 3: mean 2, deviation sqrt(20 / 19).
    double[] logs = IntStream.range(0, 20).mapToDouble(i -> 900 + i % 2 * Math.log(3)).toArray();
    Figure forward = RunStatistics.forward(logs, "Runs");
    assertThat(forward.value()).isCloseTo(900 + Math.log(2), within(1e-9));
    assertThat(forward.value() - forward.lower())
        .isCloseTo(2.093 / Math.sqrt(19) / 2, within(1e-3));
    // The logs lie log(3) / 2 from their median, which predicts a relative variance of 0.352.
    assertThat(forward.upper() - forward.value())
        .isCloseTo(2.093 * Math.sqrt(0.352 / 19), within(1e-3));
    assertThat(forward.description()).contains("15 are effective");
    assertThat(forward.warning()).isEmpty();
    assertThat(RunStatistics.reverse(logs, "Runs").value())
        .isCloseTo(900 + Math.log(3) / 2, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 1, 1.5, 2, 3})
  void intervalsCoverTheMeanOfLogNormalWeightsHoweverHeavyTheirTail(double deviation) {
    Random random = new Random(1);
    double logMean = deviation * deviation / 2;
    long covered =
        Stream.generate(() -> DoubleStream.generate(() -> deviation * random.nextGaussian()))
            .limit(1000)
            .map(logs -> RunStatistics.forward(logs.limit(100).toArray(), "Runs"))
            .filter(ais -> ais.lower() <= logMean && logMean <= ais.upper())
            .count();
    assertThat(covered).isBetween(920L, 980L);
  }

  @Test
  void aFewRunsThatLagFarBehindRaiseNoWarning() {
    double[] logs = IntStream.range(0, 100).mapToDouble(i -> i < 10 ? -50 : 0).toArray();
    Figure forward = RunStatistics.forward(logs, "Runs");
    assertThat(forward.description()).contains("90 are effective");
    assertThat(forward.warning()).isEmpty();
  }

  @Test
  void warnsWhenOneRunCarriesTheWeight() {
    double[] logs = new double[100];
    logs[7] = 20;
    assertThat(RunStatistics.forward(logs, "Runs").warning().orElseThrow())
        .contains("1.0 of 100", "ais.temperatures");
  }
}
