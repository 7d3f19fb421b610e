package io.leancd.core.internal.gradient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Engines;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.DataFeed;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.trainers.PcdTrainer;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NegativePhaseTest {
  static Stream<Rbm> tinyModels() {
    return Stream.of(
        Fixtures.T,
        Fixtures.rbm(Units.gaussian(2, 0.8), 3, 0.4, 1),
        Fixtures.rbm(Units.categorical(List.of(3, 2)), 3, 1, 1));
  }

  /** In this model all units agree, and no chain ever changes sides. */
  @Test
  void renewalGivesFrozenChainsTheWeightedSharesOfTheRows() {
    float[][] weights = {{40, 40}, {40, 40}};
    Rbm frozen = new Rbm(Units.binary(2), weights, new float[] {-40, -40}, new float[] {-40, -40});
    DataSet rows = DataSet.of(new float[][] {{1, 1}, {0, 0}}).withWeights(new double[] {1, 9});
    Feed feed = new DataFeed(rows);
    Phases estimator =
        Engines.phases(
            new PcdTrainer(),
            Settings.of(Map.of("k", 1, "chains", 4000, "pcd.lifetime", 10)),
            frozen,
            feed);
    float[] shareOn = new float[11];
    for (int update = 0; update < shareOn.length; update++) {
      estimator.estimate(new Batch(rows, Copies.shuffled(feed, update), update));
      float[][] mean = new float[Weights.GROUP][32];
      estimator.model(0).addGroup(0, 1, mean, new float[Weights.GROUP], 0);
      shareOn[update] = mean[0][0];
    }
    // Noise puts half of the chains on each side; a tenth of them is renewed at each update.
    assertThat(shareOn[5]).isCloseTo(0.3f, within(0.03f));
    assertThat(shareOn[10]).isCloseTo(0.1f, within(0.02f));
  }

  /** Pairing v with the h of the step before would give 0.3587 for T's first entry, not 0.3974. */
  @ParameterizedTest
  @MethodSource("tinyModels")
  void longRunStatisticsAreTheModelsMoments(Rbm rbm) {
    DataSet row = Fixtures.data(rbm.visible(), 1, 1);
    Phases estimator =
        Engines.phases(
            new PcdTrainer(), Settings.of(Map.of("k", 2, "chains", 1000)), rbm, new DataFeed(row));
    int burnIn = 10;
    int updates = 300;
    float[][] mean = new float[Weights.GROUP][32];
    for (int update = 0; update < burnIn + updates; update++) {
      estimator.estimate(new Batch(row, new int[1], update));
      estimator
          .model(0)
          .addGroup(0, update < burnIn ? 0 : 1f / updates, mean, new float[Weights.GROUP], 0);
    }
    double[][] expected = new Textbook(rbm).modelMoments();
    for (int i = 0; i < rbm.visible().size(); i++) {
      for (int j = 0; j < rbm.hiddenSize(); j++) {
        assertThat((double) mean[i][j]).isCloseTo(expected[i][j], within(0.005));
      }
    }
  }
}
