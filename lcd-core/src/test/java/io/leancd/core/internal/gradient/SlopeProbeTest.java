package io.leancd.core.internal.gradient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.leancd.api.DataSet;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.StepSizePolicy.Slope;
import io.leancd.core.Training;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlopeProbeTest {
  private static final int ROWS = 16_000;
  private static final int DISTINCT = 8;

  static Stream<Units> units() {
    return Stream.of(Units.binary(4), Units.gaussian(2, 1.5), Units.categorical(List.of(3, 2)));
  }

  /** Asks for the slope at some rates, and then takes the base rate. */
  private record Prober(List<Slope> slopes, double... rates) implements StepSizePolicy {
    @Override
    public String name() {
      return "prober";
    }

    @Override
    public String summary() {
      return "Probes in vain.";
    }

    @Override
    public Schedule start(Settings settings) {
      return update -> {
        Arrays.stream(rates).mapToObj(update::slope).forEach(slopes::add);
        return update.baseRate();
      };
    }
  }

  private static Training training(Units units, DataSet data) {
    return Training.on(data)
        .set("centering", false)
        .set("momentum", 0)
        .set("k", 1)
        .settings(
            Settings.of(
                Map.of(
                    "visible",
                    units.type().name(),
                    "sigma",
                    units.sigma(),
                    "hidden",
                    3,
                    "step-size",
                    "constant",
                    "epochs",
                    1,
                    "batch",
                    data.rows(),
                    "init.deviation",
                    1)));
  }

  private static Training probing(Training training, List<Slope> slopes, double... rates) {
    return training
        .plugins(Plugins.installed().with(new Prober(slopes, rates)))
        .set("step-size", "prober");
  }

  private static List<Slope> slopes(Training training, double... rates) {
    List<Slope> slopes = new ArrayList<>();
    probing(training, slopes, rates).run();
    return slopes;
  }

  @ParameterizedTest
  @MethodSource("units")
  void matchesTheEnumeratedMeanAndErrorOfOneGibbsStep(Units units) {
    DataSet data =
        Fixtures.data(units, DISTINCT, 2)
            .select(IntStream.range(0, ROWS).map(row -> row % DISTINCT).toArray());
    Training training = training(units, data).set("rate", 1);
    Line line = new Line(training.set("epochs", 0).run().bottom(), training.run().bottom());
    for (double rate : new double[] {0, 0.7, 4}) {
      Slope expected = line.expectedSlope(rate, Fixtures.rows(units, DISTINCT, 2));
      Slope probed = slopes(training, rate).get(0);
      assertThat(probed.value()).isCloseTo(expected.value(), within(4 * expected.standardError()));
      assertThat(probed.standardError()).isCloseTo(expected.standardError(), withinPercentage(5));
      assertThat(Math.abs(expected.value()))
          .as("a slope that stands out")
          .isGreaterThan(8 * expected.standardError());
    }
  }

  @Test
  void countsEachRowByItsWeight() {
    Units units = Units.binary(4);
    int[] rows = IntStream.range(0, ROWS).map(row -> row % 2).toArray();
    DataSet data =
        Fixtures.data(units, 2, 5)
            .select(rows)
            .withWeights(Arrays.stream(rows).mapToDouble(row -> 0.5 + row).toArray());
    Training training = training(units, data).set("rate", 1);
    Line line = new Line(training.set("epochs", 0).run().bottom(), training.run().bottom());
    float[][] two = Fixtures.rows(units, 2, 5);
    assertThat(two[0]).isNotEqualTo(two[1]);
    Slope probed = slopes(training, 0).get(0);
    assertThat(probed.value())
        .isCloseTo(
            line.expectedSlope(0, two[0], two[1], two[1], two[1]).value(),
            within(4 * probed.standardError()));
  }

  @Test
  void theProbesOfAnUpdateShareTheirDraws() {
    Units units = Units.binary(40);
    List<Slope> slopes = slopes(training(units, Fixtures.data(units, 50, 1)), 0.5, 3, 0.5);
    assertThat(slopes.get(2)).isEqualTo(slopes.get(0)).isNotEqualTo(slopes.get(1));
  }

  @Test
  void aDirectionThatIsOnlyItsBatchsNoiseHasNoSlope() {
    Units units = Units.binary(400);
    // Independent columns leave nothing to learn once the biases start from their means.
    Training training =
        training(units, Fixtures.data(units, 5000, 1))
            .set("init.deviation", 0.01)
            .set("batch", 100)
            .set("rate", 1e-6);
    List<Slope> slopes = slopes(training, 0);
    assertThat(
            slopes.stream()
                .mapToDouble(slope -> slope.value() / slope.standardError())
                .average()
                .orElseThrow())
        .isCloseTo(0, within(4 / Math.sqrt(slopes.size())));
  }

  @Test
  void oneRowHasAnInfiniteError() {
    Units units = Units.binary(4);
    assertThat(slopes(training(units, Fixtures.data(units, 1, 1)), 0).get(0).standardError())
        .isInfinite();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e300, Double.NaN})
  void aRateThatOverflowsHasNoSlope(double rate) {
    Units units = Units.binary(4);
    assertThat(slopes(training(units, Fixtures.data(units, 20, 1)), rate).get(0).value()).isNaN();
  }

  static Stream<Arguments> runs() {
    return Stream.of(Units.binary(70), Units.gaussian(40, 2), Units.categorical(List.of(30, 4, 9)))
        .flatMap(
            units ->
                Stream.of(
                        Map.of("trainer", "cd"),
                        Map.of(
                            "trainer",
                            "pcd",
                            "centering",
                            true,
                            "momentum",
                            0.5,
                            "weight-decay",
                            0.01),
                        Map.of(
                            "trainer",
                            "ml",
                            "ml.gradient",
                            "exact",
                            "optimizer",
                            "adam",
                            "hidden",
                            5))
                    .map(settings -> Arguments.of(units, settings)));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void probingChangesNoBitAndThreadsNoSlope(Units units, Map<String, ?> settings) {
    // The last batch has one row, so that one of the blocks is empty.
    Training training =
        training(units, Fixtures.data(units, 601, 1))
            .set("hidden", 40)
            .set("batch", 300)
            .set("epochs", 2)
            .settings(Settings.of(settings));
    List<Slope> slopes = new ArrayList<>();
    assertThat(probing(training.set("threads", 3), slopes, 0, 50, 0.01).run().bottom())
        .isEqualTo(training.run().bottom());
    assertThat(slopes).hasSize(18).isEqualTo(slopes(training.set("threads", 1), 0, 50, 0.01));
  }

  /** The models between one at rate 0 and one at rate 1, and beyond. */
  private record Line(Rbm from, Rbm to) {
    private static final double NUDGE = 0.01;

    private Textbook at(double rate) {
      float[][] weights = from.weights();
      Arrays.setAll(weights, i -> mix(weights[i], to.weights()[i], rate));
      return new Textbook(
          new Rbm(
              from.visible(),
              weights,
              mix(from.visibleBias(), to.visibleBias(), rate),
              mix(from.hiddenBias(), to.hiddenBias(), rate)));
    }

    private static float[] mix(float[] start, float[] end, double rate) {
      float[] mixed = start.clone();
      for (int i = 0; i < mixed.length; i++) {
        mixed[i] += (float) (rate * (end[i] - start[i]));
      }
      return mixed;
    }

    /** Sums over every h and v₁, with the free energy's derivative taken by differences. */
    Slope expectedSlope(double rate, float[]... rows) {
      Textbook model = at(rate);
      Textbook before = at(rate - NUDGE);
      Textbook after = at(rate + NUDGE);
      ToDoubleFunction<float[]> rise =
          v -> (before.freeEnergy(v) - after.freeEnergy(v)) / (2 * NUDGE);
      double mean = 0;
      double meanSquare = 0;
      for (float[] h : Textbook.binaryStates(from.hiddenSize())) {
        Map<float[], Double> reconstructions = visibleGiven(model, h);
        for (float[] row : rows) {
          double share = chance(model.hiddenProbabilities(row), h) / rows.length;
          double own = rise.applyAsDouble(row);
          for (Map.Entry<float[], Double> v : reconstructions.entrySet()) {
            double slope = own - rise.applyAsDouble(v.getKey());
            mean += share * v.getValue() * slope;
            meanSquare += share * v.getValue() * slope * slope;
          }
        }
      }
      return new Slope(mean, Math.sqrt((meanSquare - mean * mean) / ROWS));
    }

    /** P(v | h); for two Gaussian units on a grid, which integrates smooth functions well. */
    private Map<float[], Double> visibleGiven(Textbook model, float[] h) {
      double[] means = model.visibleMeans(h);
      Map<float[], Double> chances = new LinkedHashMap<>();
      if (from.visible().type() != Units.Type.GAUSSIAN) {
        for (float[] v : model.visibleStates()) {
          chances.put(
              v,
              from.visible().categories().isEmpty()
                  ? chance(means, v)
                  : IntStream.range(0, v.length)
                      .mapToDouble(i -> v[i] == 1 ? means[i] : 1)
                      .reduce(1, (x, y) -> x * y));
        }
        return chances;
      }
      double sigma = from.visible().sigma();
      for (int x = -5; x <= 5; x++) {
        for (int y = -5; y <= 5; y++) {
          chances.put(
              new float[] {(float) (means[0] + sigma * x), (float) (means[1] + sigma * y)},
              Math.exp(-(x * x + y * y) / 2.0) / (2 * Math.PI));
        }
      }
      return chances;
    }

    private static double chance(double[] on, float[] state) {
      return IntStream.range(0, on.length)
          .mapToDouble(i -> state[i] == 1 ? on[i] : 1 - on[i])
          .reduce(1, (x, y) -> x * y);
    }
  }
}
