package io.leancd.cli.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Units;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingsTest {
  private static List<EpochReport> epochs(String figure, double... values) {
    return IntStream.range(0, values.length)
        .mapToObj(at -> new EpochReport(Map.of("epoch", at + 1, "seconds", 1, figure, values[at])))
        .toList();
  }

  private static DataSet coinFlips(long seed) {
    return DataSet.ofBits(
        new Random(seed).longs(100).mapToObj(word -> new long[] {word}).toArray(long[][]::new), 64);
  }

  @Test
  void momentsCountRowsByWeight() {
    DataSet rows =
        DataSet.of(new float[] {1, 1, 0}, new float[] {0, 1, 0}, new float[] {0, 0, 0})
            .withWeights(new double[] {1, 1, 2});
    Moments moments = new Moments(rows, new int[] {0, 1, 2});
    assertThat(moments.mean(1)).isEqualTo(0.5);
    assertThat(moments.product(1, 0)).isEqualTo(0.25);
    // (1/4 − 1/4 × 1/2) / √(3/16 × 1/4)
    assertThat(moments.correlation(1, 0)).isCloseTo(1 / Math.sqrt(3), within(1e-12));
    assertThat(moments.correlation(2, 0)).isZero();
  }

  @Test
  void distancesSuitTheUnits() {
    DataSet training = DataSet.of(new float[] {1, 0, 1, 0}, new float[] {0, 1, 0, 1});
    DataSet sample = DataSet.of(new float[] {1, 0, 0, 1});
    assertThat(new Neighbours(Units.Type.BINARY, training, sample).ofSamples()).containsExactly(2);
    assertThat(new Neighbours(Units.Type.BINARY, training, sample).ofRows()).containsExactly(4);
    assertThat(new Neighbours(Units.Type.CATEGORICAL, training, sample).ofSamples())
        .containsExactly(1);
    assertThat(new Neighbours(Units.Type.GAUSSIAN, training, sample).ofSamples())
        .containsExactly(Math.sqrt(2));
  }

  @Test
  void copiesAreNoticedAndFreshDrawsAreNot() {
    assertThat(
            new Neighbours(Units.Type.BINARY, coinFlips(1), coinFlips(1)).warning().orElseThrow())
        .startsWith("100% of the samples are exact copies");
    assertThat(new Neighbours(Units.Type.BINARY, coinFlips(1), coinFlips(2)).warning()).isEmpty();
    DataSet nudged =
        DataSet.ofBits(
            new Random(1).longs(100).mapToObj(word -> new long[] {word ^ 1}).toArray(long[][]::new),
            64);
    assertThat(new Neighbours(Units.Type.BINARY, coinFlips(1), nudged).warning().orElseThrow())
        .contains("near copies");
  }

  @Test
  void deadAndSaturatedUnitsAreCounted() {
    DataSet probabilities =
        DataSet.of(new float[] {0.01f, 0.02f, 0.99f, 0.01f}, new float[] {0, 0.03f, 1, 0.9f});
    assertThat(new Activity("hidden units", probabilities).warnings())
        .satisfiesExactly(
            dead -> assertThat(dead).startsWith("2 of the 4 hidden units are dead"),
            saturated -> assertThat(saturated).startsWith("1 of the 4 hidden units are saturated"));
  }

  @Test
  void curvesThatTurnAreWarnedOf() {
    assertThat(CurveWarnings.of(epochs("pseudo_likelihood", -100, -60, -63, -61))).isEmpty();
    assertThat(CurveWarnings.of(epochs("pseudo_likelihood", -100, -60, -90)))
        .singleElement()
        .asString()
        .contains("diverged", "-60 in epoch 2", "-90");
    assertThat(CurveWarnings.of(epochs("reconstruction_error", 5, 4, 9)))
        .singleElement()
        .asString()
        .contains("diverged");
    assertThat(CurveWarnings.of(epochs("validation_log_likelihood", -120, -100, -110)))
        .singleElement()
        .asString()
        .contains("overfitting");
    EpochReport apart =
        new EpochReport(
            Map.of(
                "epoch",
                1,
                "seconds",
                1,
                "pseudo_likelihood",
                -20,
                "validation_pseudo_likelihood",
                -40));
    assertThat(CurveWarnings.of(List.of(apart))).singleElement().asString().contains("overfitting");
  }

  @Test
  void layersOfStackAreJudgedApart() {
    assertThat(
            CurveWarnings.of(
                List.of(
                    new EpochReport(
                        Map.of(
                            "epoch",
                            1,
                            "seconds",
                            1,
                            "stage",
                            "layer 0",
                            "pseudo_likelihood",
                            -10)),
                    new EpochReport(
                        Map.of(
                            "epoch",
                            1,
                            "seconds",
                            1,
                            "stage",
                            "layer 1",
                            "pseudo_likelihood",
                            -90)))))
        .isEmpty();
  }
}
