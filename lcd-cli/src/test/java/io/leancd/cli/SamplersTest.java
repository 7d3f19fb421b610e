package io.leancd.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.BadInputException;
import io.leancd.api.EpochReport;
import io.leancd.api.HiddenType;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.Plugin;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.SummingHalfStep;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.Training;
import io.leancd.core.testing.BoundProviderContract;
import io.leancd.core.testing.Fixtures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All samplers, bounds and cost models together. */
class SamplersTest {
  private static final List<Map<String, Object>> WAYS =
      List.of(
          Map.of("sampler", "pdp"),
          Map.of("sampler", "bound"),
          Map.of("sampler", "bound", "bound", "triangle"),
          Map.of("sampler", "combined"),
          Map.of("sampler", "combined", "cost-model", "paper", "threads", 3),
          Map.of("sampler", "combined", "cost-model", "paper", "bound", "triangle"),
          Map.of("sampler", "adaptive", "verify", true),
          Map.of("sampler", "adaptive", "cost-model", "paper", "bound", "triangle"),
          Map.of("sampler", "adaptive", "adaptive.also", "bound"));

  private static Training training(String type, double deviation) {
    Units units =
        switch (type) {
          case "binary" -> Units.binary(70);
          case "gaussian" -> Units.gaussian(70, 1);
          default -> Units.categorical(List.of(21, 2, 40, 7));
        };
    return Training.on(Fixtures.data(units, 95, 1))
        .settings(
            Settings.of(
                Map.of(
                    "visible", type, "hidden", 130, "batch", 20, "epochs", 4, "k", 4, "rate",
                    0.0005)))
        .set("init.deviation", deviation);
  }

  private static List<EpochReport> epochs(Training training) {
    List<EpochReport> reports = new ArrayList<>();
    training
        .monitor(
            new Monitor() {
              @Override
              public void epoch(EpochReport report) {
                reports.add(report);
              }
            })
        .run();
    return reports;
  }

  @ParameterizedTest
  @CsvSource({
    "binary,0.001,BINARY",
    "binary,0.02,BINARY",
    "binary,2,BINARY",
    "gaussian,0.001,BINARY",
    "gaussian,0.05,BINARY",
    "gaussian,0.5,BINARY",
    "categorical,0.001,BINARY",
    "categorical,2,BINARY",
    "binary,0.001,DRELU",
    "binary,0.1,GAUSSIAN",
    "categorical,0.1,RELU"
  })
  void everyWayGivesTheBitsOfPlain(String type, double deviation, HiddenType hidden) {
    for (String trainer : List.of("cd", "pcd")) {
      Training training = training(type, deviation).hiddenType(hidden).set("trainer", trainer);
      Rbm expected = training.set("sampler", "plain").run().bottom();
      for (Map<String, Object> way : WAYS) {
        assertThat(training.settings(Settings.of(way)).run().bottom())
            .as("%s, %s", trainer, way)
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"binary,weight-sum,0.5", "binary,triangle,0.5", "gaussian,weight-sum,0.25"})
  void boundsDecideMostUnitsOfSmallWeightsAndSpareTheirSums(
      String type, String bound, double least) {
    EpochReport first =
        epochs(training(type, 0.001).set("sampler", "bound").set("bound", bound)).get(0);
    assertThat(first.number("decided_by_bounds").orElseThrow()).isGreaterThan(least);
    assertThat(first.number("multiply_adds_avoided").orElseThrow()).isPositive();
  }

  @Test
  void boundsThatLoseTimeAreTriedSeldomButNotNever() {
    Training losing = training("binary", 0.02).set("sampler", "bound").epochs(80).set("threads", 1);
    double always = decidedLate(losing.set("verify", true));
    assertThat(decidedLate(losing)).isPositive().isLessThan(always / 3);
  }

  private static double decidedLate(Training training) {
    return epochs(training).stream()
        .skip(60)
        .mapToDouble(report -> report.number("decided_by_bounds").orElseThrow())
        .average()
        .orElseThrow();
  }

  @Test
  void adaptiveKeepsBoundsWhileTheyPayAndLeavesThemAtOnceIfNot() {
    assertThat(
            epochs(training("binary", 0.001).set("cost-model", "paper"))
                .get(0)
                .values()
                .get("sampler"))
        .isIn("bound", "combined");
    assertThat(epochs(training("binary", 2).set("batch", 95)))
        .extracting(report -> report.values().get("sampler"))
        .containsExactly("combined", "pdp", "pdp", "pdp");
  }

  @Test
  void adaptiveLeavesATinyModelToPlain() {
    Training tiny = Training.on(Fixtures.rows(Units.binary(2), 400, 1)).set("hidden", 2);
    assertThat(epochs(tiny.set("epochs", 3)))
        .extracting(report -> report.values().get("sampler"))
        .containsOnly("plain");
  }

  @Test
  void adaptiveNeverRunsWeightSumsThatCouldNotPay() {
    assertThat(epochs(training("binary", 0.1)))
        .extracting(report -> report.number("decided_by_bounds").orElseThrow())
        .containsOnly(0.0);
  }

  @Test
  void plainAvoidsNothingAndTheOthersAccountForAllOfItsWork() {
    Training training = training("binary", 1).set("trainer", "cd");
    // Each row takes k + 1 half steps up and k down.
    double dense = 95 * 9 * 70 * 130;
    EpochReport plain = epochs(training.set("sampler", "plain")).get(0);
    assertThat(plain.number("multiply_adds")).hasValue(dense);
    for (String sampler : List.of("bound", "pdp", "combined", "adaptive")) {
      EpochReport other = epochs(training.set("sampler", sampler)).get(0);
      assertThat(other.number("multiply_adds_avoided"))
          .hasValue(dense - other.number("multiply_adds").orElseThrow());
      assertThat(other.number("flipped_visible")).isEqualTo(plain.number("flipped_visible"));
    }
  }

  @Test
  void continuousHiddenUnitsKeepThePartialProductOnTheWayUp() {
    EpochReport first =
        epochs(
                training("categorical", 0.01)
                    .hiddenType(HiddenType.DRELU)
                    .trainer("cd")
                    .set("sampler", "pdp"))
            .get(0);
    // Of 70 visible units 4 are on, so five half steps up take at most 4 rows each.
    assertThat(first.number("multiply_adds").orElseThrow())
        .isLessThanOrEqualTo(95 * 130 * (5 * 4 * 1.1 + 4 * 70));
  }

  @Test
  void halfOfTheHiddenUnitsOfAnUncoupledModelFlip() {
    EpochReport first = epochs(training("binary", 0)).get(0);
    assertThat(first.number("flipped_hidden").orElseThrow()).isBetween(0.49, 0.51);
  }

  /** Says that every input is zero, or throws. */
  private record Faulty(String name, boolean throwing)
      implements BoundProvider, BoundProvider.Bounds {
    @Override
    public String summary() {
      return "Wrong.";
    }

    @Override
    public Bounds start(RoundedWeights weights, Settings settings) {
      return this;
    }

    @Override
    public void prepare() {}

    @Override
    public void bound(States states, int chain, float[] lower, float[] upper) {
      if (throwing) {
        throw new IllegalStateException("broken");
      }
      Arrays.fill(lower, 0);
      Arrays.fill(upper, 0);
    }
  }

  @Test
  void aWrongBoundFailsItsContractAndIsCaughtByVerify() {
    Faulty wrong = new Faulty("wrong", false);
    BoundProviderContract contract =
        new BoundProviderContract() {
          @Override
          protected BoundProvider plugin() {
            return wrong;
          }
        };
    assertThatThrownBy(contract::boundsContainTheInput).hasMessageContaining("outside its bounds");
    assertThatThrownBy(with(wrong, "bound").set("sampler", "bound").set("verify", true)::run)
        .isInstanceOf(LcdException.class)
        .hasMessageMatching("The sampler 'bound' with the bound 'wrong' differs .* unit \\d+ .*");
  }

  /** Every other kind of plugin, throwing as soon as it is used. */
  private record Broken(String name, String summary) implements Trainer, StepSizePolicy, Sampler {
    @Override
    public Model train(TrainingJob job) {
      throw new IllegalStateException("broken");
    }

    @Override
    public Schedule start(Settings settings) {
      return update -> {
        throw new NoClassDefFoundError("broken");
      };
    }

    @Override
    public Sampling start(PluginContext context) {
      return projection ->
          new SummingHalfStep(projection) {
            @Override
            protected void sum(States states, int[][] sums) {
              throw new IllegalStateException("broken");
            }
          };
    }
  }

  private record BrokenCosts(String name, String summary) implements CostModel {
    @Override
    public Costs start(PluginContext context) {
      return (strategy, step) -> {
        throw new IllegalStateException("broken");
      };
    }
  }

  @ParameterizedTest
  @CsvSource({
    "trainer,trainer",
    "step-size,step size policy",
    "sampler,sampler",
    "adaptive.also,sampler",
    "bound,bound provider",
    "cost-model,cost model"
  })
  void aPluginThatThrowsIsNamed(String key, String kind) {
    Plugin plugin =
        switch (key) {
          case "bound" -> new Faulty("odd", true);
          case "cost-model" -> new BrokenCosts("odd", "Throws.");
          default -> new Broken("odd", "Throws.");
        };
    assertThatThrownBy(with(plugin, key)::run)
        .isInstanceOf(LcdException.class)
        .hasMessageStartingWith("The " + kind + " 'odd' (" + plugin.getClass().getName())
        .hasMessageContaining("broken");
  }

  @Test
  void aStrangerThatIsNotNamedIsNotUsed() {
    Plugins plugins = Plugins.installed().with(new Broken("odd", "Throws."));
    assertThat(epochs(training("binary", 1).plugins(plugins))).hasSize(4);
  }

  @Test
  void anUnknownBoundListsTheKnownOnes() {
    assertThatThrownBy(training("binary", 1).set("bound", "circle")::resolve)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("triangle, weight-sum");
  }

  private static Training with(Plugin plugin, String key) {
    return training("binary", 1).plugins(Plugins.installed().with(plugin)).set(key, plugin.name());
  }
}
