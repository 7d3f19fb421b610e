package io.leancd.core.internal.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Engines;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.gradient.Phases;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.DataFeed;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.trainers.CdTrainer;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Several updates by the engine against the same rules written plainly. */
class UpdaterTest {
  private static final int HIDDEN = 37;
  private static final float RATE = 0.05f;

  static Stream<Arguments> cases() {
    List<Map<String, Object>> rules =
        List.of(
            Map.of("centering", false, "momentum", 0),
            Map.of("centering", false, "momentum", 0.9, "weight-decay", 0.1),
            Map.of(
                "centering",
                false,
                "l1",
                0.01,
                "l1-squared",
                0.1,
                "sparsity.target",
                0.1,
                "sparsity.cost",
                0.5),
            Map.of("centering", false, "optimizer", "adam", "adam.epsilon", 0.05),
            Map.of("centering", true, "centering-rate", 0.3),
            Map.of(
                "centering", true, "momentum", 0.5, "weight-decay", 0.1, "sparsity.target", 0.1));
    return Stream.of(Units.binary(65), Units.gaussian(33, 2), Units.categorical(List.of(5, 21, 9)))
        .flatMap(units -> rules.stream().map(rule -> Arguments.of(units, Settings.of(rule))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void updatesFollowTheTextbook(Units units, Settings settings) {
    Machine machine = Engines.machine(Fixtures.rbm(units, HIDDEN, 0.2, 1));
    double[] means = new DataFeed(Fixtures.data(units, 50, 2)).means();
    Updater updater = new Updater(UpdateRule.of(settings), machine, means, new ThreadTeam(1));
    PlainRule plain = new PlainRule(settings, means, HIDDEN);
    for (int update = 0; update < 3; update++) {
      // The phases differ in size, and one needs two words for its chains.
      float[][] data = Fixtures.rows(units, 70, 10 + update);
      float[][] model = Fixtures.rows(units, 11, 20 + update);
      Rbm before = machine.parameters().toRbm();
      double[][] expected = plain.direction(before, data, model);
      updater.update(statistics(machine, data), statistics(machine, model), update, RATE);
      double[][] from = PlainRule.table(before);
      double[][] to = PlainRule.table(machine.parameters().toRbm());
      for (int i = 0; i < to.length; i++) {
        int row = i;
        double[] moved =
            IntStream.range(0, HIDDEN + 1)
                .mapToDouble(j -> (to[row][j] - from[row][j]) / RATE)
                .toArray();
        assertThat(moved).containsExactly(expected[i], within(1e-3));
      }
    }
  }

  @Test
  void aRowThatABatchHasThreeTimesCountsAsThreeRows() {
    for (float[][] rows :
        List.of(Fixtures.rows(Units.binary(9), 2, 1), Fixtures.probabilities(9, 2, 1))) {
      Rbm rbm = Fixtures.rbm(Units.binary(9), 5, 0.5, 1);
      Statistics weighted = statistics(Engines.machine(rbm), rows, 0, 0, 1, 0);
      double[][] expected = new Textbook(rbm).moments(rows[0], rows[0], rows[0], rows[1]);
      float[][] products = new float[Weights.GROUP][32];
      float[] visibleMean = new float[Weights.GROUP];
      weighted.addGroup(0, 1, products, visibleMean, 0);
      for (int i = 0; i < 9; i++) {
        assertThat((double) visibleMean[i]).isCloseTo(expected[i][5], within(1e-6));
        for (int j = 0; j < 5; j++) {
          assertThat((double) products[i][j]).isCloseTo(expected[i][j], within(1e-4));
          assertThat((double) weighted.hiddenMean()[j]).isCloseTo(expected[9][j], within(1e-4));
        }
      }
    }
  }

  private static Statistics statistics(Machine machine, float[][] rows, int... chosen) {
    int[] order = chosen.length == 0 ? IntStream.range(0, rows.length).toArray() : chosen;
    DataSet data = DataSet.of(rows);
    Phases phases =
        Engines.phases(
            new CdTrainer(), Settings.defaults(), machine.parameters().toRbm(), new DataFeed(data));
    phases.estimate(new Batch(data, order, 0));
    return phases.data(0);
  }
}
