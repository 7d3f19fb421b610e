package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.core.testing.DistantCluster;
import io.leancd.core.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SharedWorkTest {
  static List<Units> kinds() {
    return Fixtures.allKinds();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void annealingHasTheBitsOfOneMachine(Units units) {
    DataSet rows = Fixtures.declared(units, Fixtures.rows(units, 40, 2));
    for (String method : List.of("ais", "raise")) {
      Evaluation alone =
          Evaluation.of(Model.of(Fixtures.rbm(units, 6, 0.3, 1)))
              .method(method)
              .runs(21)
              .temperatures(50);
      DistantCluster cluster = new DistantCluster(3);
      assertThat(alone.cluster(cluster).logZ(rows)).isEqualTo(alone.logZ(rows));
      assertThat(cluster.requests).hasValueGreaterThan(1);
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void samplesHaveTheBitsOfOneMachine(Units units) {
    Inference alone = Inference.of(Model.of(Fixtures.rbm(units, 6, 0.3, 1))).sampleSteps(5);
    DistantCluster cluster = new DistantCluster(3);
    assertThat(alone.cluster(cluster).sample(3001)).isDeepEqualTo(alone.sample(3001));
    assertThat(cluster.requests).hasValueGreaterThan(1);
  }

  @Test
  void onlyAFewPiecesAreAskedForAheadOfTheReader() {
    DistantCluster cluster = new DistantCluster(2);
    assertThat(
            Inference.of(Model.of(Fixtures.T))
                .sampleSteps(1)
                .cluster(cluster)
                .sampleLazily(100_000_000)
                .limit(10)
                .toList())
        .hasSize(10);
    assertThat(cluster.requests).hasValueLessThanOrEqualTo(4);
  }

  @Test
  void chainsThatTakeTurnsAreRefused() {
    Inference inference =
        Inference.of(Model.of(Fixtures.T)).set("sample.chains", 2).cluster(new DistantCluster(2));
    assertThatThrownBy(() -> inference.sample(10))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("sample.chains");
  }
}
