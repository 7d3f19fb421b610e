package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.core.Training;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Holds one step of training against finite differences of what it should climb. */
public final class Slopes {
  private static final float STEP = 1 / 128f;

  private Slopes() {}

  /** The parameters after one plain step of rate 1 on all rows, with the model's side exact. */
  public static Rbm afterOneStep(Rbm start, DataSet rows, Settings more) {
    return Training.on(rows)
        .startingFrom(Model.of(start))
        .trainer("ml")
        .set("ml.gradient", "exact")
        .epochs(1)
        .batch(rows.rows())
        .rate(1)
        .stepSize("constant")
        .momentum(0)
        .set("centering", false)
        .set("monitor.rows", 0)
        .settings(more)
        .run()
        .bottom();
  }

  /** Asserts that each parameter has moved by the objective's slope. */
  public static void assertClimbs(
      Rbm before, Rbm after, ToDoubleFunction<Textbook> objective, double tolerance) {
    float[][] from = arrays(before);
    float[][] to = arrays(after);
    for (int row = 0; row < from.length; row++) {
      for (int place = 0; place < from[row].length; place++) {
        double slope =
            (objective.applyAsDouble(moved(before, row, place, STEP))
                    - objective.applyAsDouble(moved(before, row, place, -STEP)))
                / (2 * STEP);
        assertThat((double) to[row][place] - from[row][place])
            .as("array %d at %d", row, place)
            .isCloseTo(slope, within(tolerance));
      }
    }
  }

  /** The rows of weights, and then both biases. */
  private static float[][] arrays(Rbm rbm) {
    return Stream.concat(
            Arrays.stream(rbm.weights()), Stream.of(rbm.visibleBias(), rbm.hiddenBias()))
        .toArray(float[][]::new);
  }

  private static Textbook moved(Rbm rbm, int row, int place, float step) {
    float[][] arrays = arrays(rbm);
    arrays[row][place] += step;
    int units = rbm.visible().size();
    return new Textbook(
        new Rbm(rbm.visible(), Arrays.copyOf(arrays, units), arrays[units], arrays[units + 1]));
  }
}
