package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradientTraceTest {
  private static final float[][] ROWS = Fixtures.rows(Units.binary(3), 20, 1);

  private static Training stepping(StepSizePolicy.Schedule schedule) {
    StepSizePolicy policy =
        new StepSizePolicy() {
          @Override
          public String name() {
            return "probe";
          }

          @Override
          public String summary() {
            return "For a test.";
          }

          @Override
          public Schedule start(Settings settings) {
            return schedule;
          }
        };
    return Training.on(ROWS)
        .startingFrom(Model.of(Fixtures.T))
        .plugins(Plugins.installed().with(policy))
        .stepSize("probe")
        .trainer("ml")
        .set("ml.gradient", "exact")
        .set("centering", false)
        .batch(ROWS.length);
  }

  private static double dot(Rbm first, Rbm second) {
    double[] one = gradient(first);
    double[] other = gradient(second);
    return IntStream.range(0, one.length).mapToDouble(at -> one[at] * other[at]).sum();
  }

  private static double[] gradient(Rbm rbm) {
    double[] data = Doubles.concat(new Textbook(rbm).moments(ROWS));
    double[] model = Doubles.concat(new Textbook(rbm).modelMoments());
    return IntStream.range(0, data.length).mapToDouble(at -> data[at] - model[at]).toArray();
  }

  @Test
  void normAndDotProductAreThoseOfTheExactGradient() {
    List<Double> seen = new ArrayList<>();
    Training training =
        stepping(
                update -> {
                  seen.add(update.gradientNorm());
                  seen.add(update.gradientDotLast());
                  return 0.5;
                })
            .momentum(0.5);
    Rbm second = training.epochs(1).run().bottom();
    seen.clear();
    training.epochs(2).run();
    Rbm first = Fixtures.T;
    assertThat(Doubles.toArray(seen))
        .containsExactly(
            new double[] {
              Math.sqrt(dot(first, first)), 0, Math.sqrt(dot(second, second)), dot(first, second)
            },
            within(1e-4));
  }

  @Test
  void askingChangesNoBitAndTheLastGradientIsResumed(@TempDir Path folder) {
    assertThat(stepping(update -> update.gradientNorm() > 0 ? 0.5 : 0).run().layers())
        .isEqualTo(stepping(update -> 0.5).run().layers());

    Training training = stepping(update -> 0.1 + Math.abs(update.gradientDotLast()));
    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    saved.epochs(2).run();
    assertThat(saved.resume().epochs(5).run().layers())
        .isEqualTo(training.epochs(5).run().layers());
  }
}
