package io.leancd.core.internal.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.Inference;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.testing.Fixtures;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreeEnergyTest {
  private static double[] energies(Rbm rbm, DataSet rows, int threads) {
    return Inference.of(Model.of(rbm)).threads(threads).freeEnergy(rows);
  }

  @Test
  void matchesTheModelWorkedByHand() {
    FreeEnergy row =
        new FreeEnergy(Parameters.of(Fixtures.T)).given(DataSet.of(new float[] {1, 0, 1}), 0);
    float[] probabilities =
        Inference.of(Model.of(Fixtures.T)).transform(new float[][] {{1, 0, 1}})[0];
    assertThat(row.value()).isCloseTo(-1.527353, within(1e-6));
    assertThat(probabilities).startsWith(new float[] {0.182426f, 0.562177f}, within(1e-6f));
  }

  @ParameterizedTest
  @CsvSource({"1000, -1000", "-1000, 0"})
  void isExactForAHugeWeight(float weight, double expected) {
    Rbm rbm = new Rbm(Units.binary(1), new float[][] {{weight}}, new float[1], new float[1]);
    assertThat(energies(rbm, DataSet.of(new float[] {1}), 1)).containsExactly(expected);
  }

  @Test
  void aRowScoresTheSameInAnyBatchOrStorageAndOnAnyThreads() {
    Units units = Units.binary(300);
    Rbm rbm = Fixtures.rbm(units, 70, 0.3, 1);
    float[][] rows = Fixtures.rows(units, 700, 2);
    double[] all = energies(rbm, DataSet.of(rows), 3);
    assertThat(energies(rbm, DataSet.of(rows[5]), 1)).containsExactly(all[5]);
    assertThat(energies(rbm, DataSet.of(Arrays.copyOfRange(rows, 3, 10)), 1))
        .containsExactly(Arrays.copyOfRange(all, 3, 10));
    rows[699][0] = 0.5f;
    assertThat(energies(rbm, DataSet.of(rows), 1)).startsWith(Arrays.copyOf(all, 699));
  }
}
