package io.leancd.core.internal.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.core.Estimate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunStatisticsTest {
  @ParameterizedTest
  @CsvSource({"9, 2.262", "30, 2.042", "99, 1.984"})
  void quantilesAreThoseOfTheTables(int degrees, double expected) {
    assertThat(RunStatistics.studentQuantile(degrees)).isCloseTo(expected, within(0.004));
  }

  @Test
  void forwardRunsAreAveragedAsWeightsAndReverseRunsAsLogs() {
    // Ten weights of 1 and ten of 3: mean 2, deviation sqrt(20 / 19), 16 effective.
    double[] logs = IntStream.range(0, 20).mapToDouble(i -> 900 + i % 2 * Math.log(3)).toArray();
    Estimate forward = RunStatistics.forward(logs, "Runs");
    assertThat(forward.value()).isCloseTo(900 + Math.log(2), within(1e-9));
    assertThat(forward.upper() - forward.value())
        .isCloseTo(2.093 / Math.sqrt(19) / 2, within(1e-3));
    assertThat(forward.description()).contains("16 are effective");
    assertThat(forward.warning()).isEmpty();
    assertThat(RunStatistics.reverse(logs, "Runs").value())
        .isCloseTo(900 + Math.log(3) / 2, within(1e-9));
  }

  @Test
  void warnsWhenOneRunCarriesTheWeight() {
    double[] logs = new double[100];
    logs[7] = 20;
    assertThat(RunStatistics.forward(logs, "Runs").warning().orElseThrow())
        .contains("1.0 of 100", "ais.temperatures");
  }
}
