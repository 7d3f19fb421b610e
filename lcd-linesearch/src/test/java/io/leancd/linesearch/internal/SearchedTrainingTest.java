package io.leancd.linesearch.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.Training;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search at work in the engine. */
class SearchedTrainingTest {
  private static Training searching(Units units, int rows) {
    return Training.on(Fixtures.data(units, rows, 1))
        .set("visible", units.type().name())
        .set("step-size", "line-search")
        .set("monitor.rows", 0);
  }

  static Stream<Arguments> runs() {
    return Stream.of(
        Arguments.of(Units.binary(70), "pcd"),
        Arguments.of(Units.gaussian(40, 1), "cd"),
        Arguments.of(Units.categorical(List.of(30, 4, 9)), "ml"));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void givesTheSameBitsOnAnyThreadsAndAfterAResume(
      Units units, String trainer, @TempDir Path folder) {
    Training training =
        searching(units, 700)
            .set("trainer", trainer)
            .set("ml.steps", 3)
            .set("hidden", 40)
            .set("batch", 300)
            .set("epochs", 2)
            .set("init.deviation", 0.3)
            .set("init.visible-bias", "zero");
    Rbm expected = training.set("threads", 1).run().bottom();
    assertThat(training.set("step-size", "constant").run().bottom()).isNotEqualTo(expected);
    assertThat(training.set("threads", 3).run().bottom()).isEqualTo(expected);
    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    saved.set("epochs", 1).run();
    assertThat(saved.resume().run().bottom()).isEqualTo(expected);
  }

  @Test
  void shortensARateAtWhichGaussianUnitsDiverge() {
    Units units = Units.gaussian(5, 1);
    Training training =
        searching(units, 500)
            .set("hidden", 3)
            .set("batch", 500)
            .set("epochs", 40)
            .set("rate", 10)
            .set("init.deviation", 1)
            .set("trainer", "ml")
            .set("ml.gradient", "exact");
    assertThatThrownBy(training.set("step-size", "constant")::run).hasMessageContaining("diverged");
    // The rows are standard normal, so no model does much better than minus their entropy.
    assertThat(new Textbook(training.run().bottom()).logLikelihood(Fixtures.rows(units, 500, 1)))
        .isCloseTo(-2.5 * Math.log(2 * Math.PI * Math.E), within(0.3));
  }

  /** Independent columns give these rows -6.93 nats, and knowing their two patterns -3.9. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void leavesThePlateauFromARateThatIsFarTooLow(int seed) {
    Random random = new Random(1);
    float[][] rows = new float[1000][10];
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < 10; column++) {
        rows[row][column] = (random.nextDouble() < 0.1) == (row % 2 == 0) ? 1 : 0;
      }
    }
    Training training =
        Training.on(rows)
            .set("hidden", 4)
            .set("batch", 1000)
            .set("epochs", 40)
            .set("rate", 0.01)
            .set("init.deviation", 0.001)
            .set("trainer", "ml")
            .set("ml.steps", 10)
            .set("step-size", "line-search")
            .set("seed", seed);
    assertThat(new Textbook(training.run().bottom()).logLikelihood(rows)).isGreaterThan(-5);
  }
}
