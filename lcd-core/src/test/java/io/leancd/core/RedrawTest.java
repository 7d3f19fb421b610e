package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.BadInputException;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows of probabilities, drawn anew for each update. */
class RedrawTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theModelLearnsTheDistributionThatTheRowsStandFor(int seed) {
    float[][] rows =
        IntStream.range(0, 200)
            .mapToObj(row -> row % 2 == 0 ? new float[] {0.9f, 0.9f} : new float[] {0.1f, 0.1f})
            .toArray(float[][]::new);
    Rbm rbm =
        Training.on(rows)
            .set("redraw", true)
            .set("trainer", "ml")
            .set("ml.gradient", "exact")
            .set("hidden", 4)
            .set("epochs", 1000)
            .set("rate", 0.5)
            .set("seed", seed)
            .run()
            .bottom();

    // (0.9² + 0.1²) / 2 for equal cells, and 0.9 × 0.1 for others.
    for (float[] state : new float[][] {{0, 0}, {0, 1}, {1, 0}, {1, 1}}) {
      assertThat(Math.exp(new Textbook(rbm).logLikelihood(new float[][] {state})))
          .isCloseTo(state[0] == state[1] ? 0.41 : 0.09, within(0.02));
    }
  }

  @Test
  void threadsAndSamplersKeepTheBitsAlsoWithGaps() {
    float[][] rows = Fixtures.probabilities(300, 150, 1);
    rows[3][7] = Float.NaN;
    Training training = Training.on(rows).set("trainer", "cd").set("epochs", 2).set("redraw", true);

    assertThat(training.set("threads", 1).set("sampler", "plain").run().bottom())
        .isEqualTo(training.set("threads", 3).run().bottom())
        .isNotEqualTo(training.set("redraw", false).run().bottom());
  }

  @Test
  void aFedTrainingDrawsAsAWholeOneDoes() {
    float[][] rows = Fixtures.probabilities(30, 50, 1);
    Training training = Training.on(rows).set("trainer", "cd").set("epochs", 1).set("redraw", true);
    try (TrainingInProgress fed = training.begin()) {
      fed.batchesOfEpoch(1).forEach(fed::update);
      assertThat(fed.model().bottom()).isEqualTo(training.run().bottom());
    }
  }

  @Test
  void rowsOfBitsStayAsTheyAre() {
    Training training = Training.on(Fixtures.rows(Units.binary(9), 50, 1)).set("epochs", 2);
    assertThat(training.set("redraw", true).run().bottom()).isEqualTo(training.run().bottom());
  }

  @Test
  void gaussianUnitsRefuseIt() {
    Training training = Training.on(Fixtures.probabilities(3, 20, 1)).set("visible", "gaussian");
    assertThatThrownBy(training.set("redraw", true)::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("redraw=true");
  }
}
