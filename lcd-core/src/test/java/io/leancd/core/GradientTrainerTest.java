package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Floats;
import io.leancd.api.EpochReport;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.Snapshot;
import io.leancd.api.spi.TrainingLayer;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import io.leancd.core.testing.Trainers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GradientTrainerTest {
  static Stream<Rbm> tinyModels() {
    return Stream.of(
        Fixtures.T,
        Fixtures.rbm(Units.gaussian(2, 0.8), 3, 0.4, 1),
        Fixtures.rbm(Units.categorical(List.of(3, 2)), 3, 1, 1));
  }

  private static Training from(Rbm rbm, Function<TrainingLayer, GradientEstimator> start) {
    return Trainers.using(Trainers.of(start), Training.on(Fixtures.data(rbm.visible(), 20, 1)))
        .startingFrom(Model.of(rbm))
        .batch(20)
        .epochs(1);
  }

  /** The RBM whose energy is this one's divided by a temperature, less a constant. */
  private static Rbm heated(Rbm rbm, float temperature) {
    boolean gaussian = rbm.visible().isContinuous();
    float divisor = gaussian ? 1 : temperature;
    return new Rbm(
        gaussian
            ? Units.gaussian(rbm.visible().size(), rbm.visible().sigma() * Math.sqrt(temperature))
            : rbm.visible(),
        Arrays.stream(rbm.weights()).map(row -> divided(row, divisor)).toArray(float[][]::new),
        divided(rbm.visibleBias(), divisor),
        divided(rbm.hiddenBias(), temperature));
  }

  private static float[] divided(float[] values, float divisor) {
    return Floats.toArray(Floats.asList(values).stream().map(value -> value / divisor).toList());
  }

  private static float[][] states(GibbsChains chains) {
    return IntStream.range(0, chains.size()).mapToObj(chains::visible).toArray(float[][]::new);
  }

  private static void requireEnergies(double[] found, Rbm rbm, GibbsChains chains) {
    assertThat(found)
        .containsExactly(
            Arrays.stream(states(chains)).mapToDouble(new Textbook(rbm)::freeEnergy).toArray(),
            within(1e-3));
  }

  @ParameterizedTest
  @MethodSource("tinyModels")
  void chainsSampleTheModelAtTheirTemperature(Rbm rbm) {
    Rbm hot = heated(rbm, 2.5f);
    List<float[][]> found = new ArrayList<>();
    from(
            rbm,
            layer -> {
              GibbsChains chains = layer.chains(40_000, 20);
              return update -> {
                chains.step(2);
                chains.step(20, 2.5);
                requireEnergies(chains.freeEnergies(2.5), hot, chains);
                requireEnergies(chains.freeEnergies(1), rbm, chains);
                found.add(states(chains));
                chains.record();
              };
            })
        .run();
    double[][] moments = new Textbook(hot).moments(Iterables.getOnlyElement(found));
    double[][] expected = new Textbook(hot).modelMoments();
    for (int i = 0; i < expected.length; i++) {
      assertThat(moments[i])
          .containsExactly(expected[i], within(rbm.visible().isContinuous() ? 0.025 : 0.01));
    }
  }

  @ParameterizedTest
  @MethodSource("tinyModels")
  void aSnapshotKeepsTheParametersOfItsTime(Rbm rbm) {
    List<Rbm> kept = new ArrayList<>();
    Training training =
        from(
                rbm,
                layer -> {
                  GibbsChains chains = layer.chains(70, 1);
                  Snapshot snapshot = layer.snapshot();
                  return update -> {
                    if (update == 2) {
                      snapshot.take();
                    }
                    chains.step(1);
                    requireEnergies(chains.freeEnergies(snapshot), snapshot.rbm(), chains);
                    kept.add(snapshot.rbm());
                    chains.record();
                  };
                })
            .stepSize("constant");
    Rbm afterTwo = training.epochs(2).run().bottom();
    kept.clear();
    training.epochs(4).run();
    assertThat(kept).containsExactly(rbm, rbm, afterTwo, afterTwo);
  }

  @ParameterizedTest
  @MethodSource("tinyModels")
  void aSwapMovesStatesWithTheirEnergies(Rbm rbm) {
    List<Long> updates = new ArrayList<>();
    from(
            rbm,
            layer -> {
              GibbsChains few = layer.batchChains(1);
              GibbsChains many = layer.chains(300, 1);
              return update -> {
                many.step(1);
                float[][] ofFew = states(few);
                float[][] ofMany = states(many);
                few.freeEnergies(1);
                many.freeEnergies(1);
                IntStream.range(0, 20).forEach(chain -> few.swap(chain, many, 280 + chain));
                assertThat(states(few)).isDeepEqualTo(Arrays.copyOfRange(ofMany, 280, 300));
                assertThat(Arrays.copyOfRange(states(many), 280, 300)).isDeepEqualTo(ofFew);
                requireEnergies(few.freeEnergies(1), rbm, few);
                requireEnergies(many.freeEnergies(1), rbm, many);
                few.record();
                updates.add(update);
              };
            })
        .run();
    assertThat(updates).containsExactly(0L);
  }

  /** Its course depends on two sets of chains, a snapshot, its draws and a number of its own. */
  private static final class Remembering implements GradientEstimator {
    private final TrainingLayer layer;
    private final GibbsChains cold;
    private final GibbsChains hot;
    private final Snapshot snapshot;
    private double swaps;

    Remembering(TrainingLayer layer) {
      this.layer = layer;
      cold = layer.chains(90, 1);
      hot = layer.chains(90, 1);
      snapshot = layer.snapshot();
    }

    @Override
    public void estimate(long update) {
      hot.step(1, 2 + swaps % 3);
      cold.step(1);
      double[] energies = hot.freeEnergies(snapshot);
      for (int chain = 0; chain < cold.size(); chain++) {
        if (layer.uniform() < Math.abs(energies[chain]) % 1) {
          cold.swap(chain, hot, chain);
          swaps++;
        }
      }
      if (update % 4 == 1) {
        snapshot.take();
      }
      cold.record();
    }

    @Override
    public Map<String, Double> endEpoch() {
      return Map.of("swaps", swaps);
    }

    @Override
    public double[] state() {
      return new double[] {swaps};
    }

    @Override
    public void restore(double[] state) {
      swaps = state[0];
    }
  }

  @ParameterizedTest
  @MethodSource("tinyModels")
  void allThatItHoldsIsResumedAndReported(Rbm rbm, @TempDir Path folder) {
    Training training = from(rbm, Remembering::new).stepSize("constant").momentum(0.5);
    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    saved.epochs(3).threads(1).run();
    List<EpochReport> reports = new ArrayList<>();
    Monitor listening =
        new Monitor() {
          @Override
          public void epoch(EpochReport report) {
            reports.add(report);
          }
        };
    assertThat(saved.resume().epochs(8).threads(3).monitor(listening).run().layers())
        .isEqualTo(training.epochs(8).run().layers());
    assertThat(reports).hasSize(5).allMatch(report -> report.values().containsKey("swaps"));
  }

  @Test
  void misuseIsBlamedOnTheTrainer() {
    Map<String, Function<TrainingLayer, GradientEstimator>> faults =
        Map.of(
            "recorded no statistics",
            layer -> update -> {},
            "records once",
            layer ->
                update -> {
                  layer.recordExactly();
                  layer.recordExactly();
                },
            "made in start()",
            layer -> update -> layer.chains(1, 1),
            "only within estimate()",
            layer -> {
              layer.chains(1, 1).step(1);
              return update -> {};
            },
            "A temperature is from",
            layer -> {
              GibbsChains chains = layer.chains(1, 1);
              return update -> chains.step(1, 0);
            });
    faults.forEach(
        (message, fault) ->
            assertThatThrownBy(from(Fixtures.T, fault)::run)
                .isInstanceOf(LcdException.class)
                .hasMessageContainingAll("probe", message));
  }
}
