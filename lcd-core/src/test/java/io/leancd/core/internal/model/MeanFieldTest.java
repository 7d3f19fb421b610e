package io.leancd.core.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.testing.Fixtures;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeanFieldTest {
  @ParameterizedTest
  @CsvSource({"binary,2", "binary,4", "gaussian,3", "categorical,3"})
  void aSweepNeverLowersTheBound(String units, int depth) {
    DeepTextbook book = DeepTextbook.random(Model.Kind.DBM, units, depth);
    Units visible = DeepTextbook.UNITS.get(units);
    float[][] rows = Fixtures.rows(visible, 20, 6);
    States states = States.real(rows.length, visible.size());
    for (int row = 0; row < rows.length; row++) {
      System.arraycopy(rows[row], 0, states.values()[row], 0, visible.size());
    }
    MeanField meanField = new Dbm(DeepMachine.of(book.model())).meanField(rows.length);
    double[][] bounds = new double[8][];
    for (int sweeps = 0; sweeps < bounds.length; sweeps++) {
      meanField.infer(states, sweeps, 0);
      bounds[sweeps] = meanField.bounds(states);
      for (int row = 0; sweeps > 0 && row < rows.length; row++) {
        assertThat(bounds[sweeps][row]).isGreaterThan(bounds[sweeps - 1][row] - 1e-6);
      }
    }
    for (int sweeps : new int[] {0, 1}) {
      assertThat(bounds[sweeps][0] - book.logZ())
          .isCloseTo(book.dbmBound(rows[0], sweeps), within(1e-4));
    }
    assertThat(Arrays.stream(bounds[7]).sum()).isGreaterThan(Arrays.stream(bounds[0]).sum() + 0.1);
  }
}
