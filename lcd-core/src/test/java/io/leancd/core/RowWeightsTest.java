package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Stats;
import com.google.common.primitives.Ints;
import io.leancd.api.DataSet;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A weighted row counts as its copies would. */
class RowWeightsTest {
  private static final float[][] ROWS = {
    {1, 1, 1, 0}, {0, 0, 1, 1}, {0, 0, 0, 0}, {1, 0, 0, 1}, {0, 1, 1, 0}
  };
  private static final int SEEDS = 5;

  /** Whole weights from 1 to {@code heaviest}, spread evenly in their logarithm. */
  private static double[] weights(int heaviest, long seed) {
    double[] weights =
        new Random(seed)
            .doubles(ROWS.length)
            .map(share -> Math.rint(Math.pow(heaviest, share * 0.8)))
            .toArray();
    weights[0] = heaviest;
    weights[1] = 1;
    return weights;
  }

  private static int[] copies(double[] weights) {
    return IntStream.range(0, weights.length)
        .flatMap(row -> IntStream.generate(() -> row).limit((long) weights[row]))
        .toArray();
  }

  private static Stats likelihoods(DataSet data, double[] weights, int batch, int epochs) {
    return Stats.of(
        IntStream.rangeClosed(1, SEEDS)
            .mapToDouble(
                seed -> {
                  Textbook model =
                      new Textbook(
                          Training.on(data)
                              .set("hidden", 3)
                              .trainer("renewed")
                              .set("k", 1)
                              .set("batch", batch)
                              .set("epochs", epochs)
                              .set("seed", seed)
                              .set("monitor.rows", 0)
                              .run()
                              .bottom());
                  return IntStream.range(0, ROWS.length)
                          .mapToDouble(
                              row -> weights[row] * model.logLikelihood(new float[][] {ROWS[row]}))
                          .sum()
                      / Arrays.stream(weights).sum();
                }));
  }

  static Stream<Arguments> batchesAndWeights() {
    return Stream.of(1, 7, 100)
        .flatMap(
            batch -> Stream.of(1, 10, 300, 10_000).map(heaviest -> Arguments.of(batch, heaviest)));
  }

  @ParameterizedTest
  @MethodSource("batchesAndWeights")
  void wholeWeightsReachTheExactLikelihoodOfCopiesInAnyOrder(int batch, int heaviest) {
    double[] weights = weights(heaviest, batch);
    int[] copies = copies(weights);
    Collections.shuffle(Ints.asList(copies), new Random(1));
    int epochs = Math.max(1, 1000 * Math.min(batch, copies.length) / copies.length);

    Stats weighted = likelihoods(DataSet.of(ROWS).withWeights(weights), weights, batch, epochs);
    Stats repeated = likelihoods(DataSet.of(ROWS).select(copies), weights, batch, epochs);

    double spread =
        Math.hypot(weighted.sampleStandardDeviation(), repeated.sampleStandardDeviation());
    assertThat(weighted.mean()).isCloseTo(repeated.mean(), within(2 * spread));
    // The model must lie between independent columns and the weighted rows themselves.
    double total = Arrays.stream(weights).sum();
    double independent = 0;
    for (int column = 0; column < ROWS[0].length; column++) {
      double on = 0;
      for (int row = 0; row < ROWS.length; row++) {
        on += ROWS[row][column] * weights[row] / total;
      }
      independent += on * Math.log(on) + (1 - on) * Math.log(1 - on);
    }
    double best =
        Arrays.stream(weights).map(weight -> weight / total * Math.log(weight / total)).sum();
    assertThat(weighted.mean()).isBetween(independent - 0.02, best);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cd", "pcd", "ml"})
  void wholeWeightsGiveTheBitsOfCopiesThatStandTogether(String trainer) {
    double[] weights = weights(40, 1);
    Settings settings =
        Settings.of(
            Map.of("hidden", 3, "batch", 7, "epochs", 3, "trainer", trainer, "ml.steps", 2));
    assertThat(Training.on(DataSet.of(ROWS).withWeights(weights)).settings(settings).run().bottom())
        .isEqualTo(
            Training.on(DataSet.of(ROWS).select(copies(weights)))
                .settings(settings)
                .run()
                .bottom());
  }

  @ParameterizedTest
  @CsvSource({"0.9, 0.1, 1, 3000", "0.009, 0.001, 100, 3000", "9e11, 1e11, 100, 1"})
  void otherWeightsGiveTheirShares(double ones, double zeros, int batch, int epochs) {
    DataSet data = DataSet.of(new float[][] {{1}, {0}}).withWeights(new double[] {ones, zeros});
    Rbm model =
        Training.on(data)
            .set("hidden", 1)
            .set("init.visible-bias", "zero")
            .set("rate", 0.05)
            .set("batch", batch)
            .set("epochs", epochs)
            .set("monitor.rows", 0)
            .run()
            .bottom();
    assertThat(Math.exp(new Textbook(model).logLikelihood(new float[][] {{1}})))
        .isCloseTo(0.9, within(0.03));
  }
}
