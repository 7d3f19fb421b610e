package io.leancd.core.internal.gibbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.Training;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WeightsTest {
  @ParameterizedTest
  @CsvSource({"1,1,1", "7,65,0", "63,7,1e-9", "65,129,0.01", "161,63,3", "33,33,1e6"})
  void bothDirectionsHoldEachWeightWithinHalfAQuantum(int visible, int hidden, double deviation) {
    Rbm rbm = Fixtures.rbm(Units.binary(visible), hidden, deviation, 1);
    Weights weights = new Weights(Parameters.of(rbm));
    double quantum = weights.up().quantum();
    assertThat(quantum).isLessThanOrEqualTo(Math.max(0x1p-40, weights.largest() / 16383));
    int[] row = new int[hidden];
    int[][] columns = new int[hidden][visible];
    IntStream.range(0, hidden).forEach(j -> weights.up().copyColumn(j, columns[j]));
    for (int i = 0; i < visible; i++) {
      weights.up().copyRow(i, row);
      for (int j = 0; j < hidden; j++) {
        assertThat(Math.abs(row[j] * quantum - rbm.weight(i, j))).isLessThanOrEqualTo(quantum / 2);
        assertThat(columns[j][i]).isEqualTo(row[j]);
      }
    }
  }

  @Test
  void theQuantumFollowsTheWeightsBothWays() {
    Parameters parameters = Parameters.of(Fixtures.T);
    Weights weights = new Weights(parameters);
    assertThat(weights.up().quantum()).isEqualTo(0x1p-13f);
    parameters.weights()[0][0] = 1000;
    weights.roundAll();
    assertThat(weights.up().quantum()).isEqualTo(0x1p-5f);
    parameters.weights()[0][0] = 0;
    weights.roundAll();
    assertThat(weights.up().quantum()).isEqualTo(0x1p-13f);
  }

  @Test
  void theLargestSumOfAWideLayerDoesNotOverflow() {
    float[][] weights = new float[100_000][];
    Arrays.fill(weights, new float[] {1.999f, -1.999f});
    float[] ones = new float[weights.length];
    Arrays.fill(ones, 1);
    Machine machine =
        Engines.machine(new Rbm(Units.binary(ones.length), weights, ones, new float[2]));
    float[] inputs = machine.newUpwardDriver(1).inputs(Engines.states(ones))[0];
    assertThat(Arrays.copyOf(inputs, 2))
        .containsExactly(new float[] {199_900, -199_900}, within(20f));
  }

  /** The evidence that 16 bits are enough, also when a few large weights coarsen the others. */
  @ParameterizedTest
  @ValueSource(floats = {0, 20, 100})
  void roundingMovesTheLikelihoodFarLessThanTheSeedDoes(float large) {
    float[][] rows = Fixtures.rows(Units.binary(24), 200, 1);
    // No row has the first unit on, so the large weights below leave the likelihood comparable.
    Arrays.stream(rows).forEach(row -> row[0] = 0);
    DoubleSummaryStatistics bySeed = new DoubleSummaryStatistics();
    double byRounding = 0;
    for (int seed = 1; seed <= 4; seed++) {
      Rbm trained =
          Training.on(rows)
              .settings(
                  Settings.of(
                      Map.of(
                          "hidden",
                          8,
                          "batch",
                          10,
                          "rate",
                          0.1,
                          "step-size",
                          "constant",
                          "epochs",
                          20,
                          "seed",
                          seed)))
              .run()
              .bottom();
      float[][] weights = trained.weights();
      Arrays.fill(weights[0], 0, 3, -large);
      Rbm rbm = new Rbm(trained.visible(), weights, trained.visibleBias(), trained.hiddenBias());
      double exact = new Textbook(rbm).logLikelihood(rows);
      bySeed.accept(exact);
      byRounding =
          Math.max(
              byRounding, Math.abs(exact - new Textbook(Engines.rounded(rbm)).logLikelihood(rows)));
    }
    assertThat(byRounding).isPositive().isLessThan((bySeed.getMax() - bySeed.getMin()) / 20);
  }
}
