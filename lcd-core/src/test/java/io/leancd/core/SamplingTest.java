package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.HalfStep;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.core.internal.gibbs.PlainSampler;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Samples against distributions that are known by enumeration or by formula. */
class SamplingTest {
  private static final int COUNT = 20_000;
  private static final Units SITES = Units.categorical(List.of(3, 2, 4));

  static Stream<Rbm> discreteModels() {
    return Stream.of(Fixtures.T, Fixtures.rbm(SITES, 3, 1, 5));
  }

  private static Inference sampler(Rbm rbm) {
    return Inference.of(Model.of(rbm)).set("sample.steps", 30);
  }

  @ParameterizedTest
  @MethodSource("discreteModels")
  void independentChainsFollowTheModel(Rbm rbm) {
    assertFollows(sampler(rbm).sample(COUNT), rbm, state -> true);
  }

  @ParameterizedTest
  @MethodSource("discreteModels")
  void thinnedChainsFollowTheModel(Rbm rbm) {
    Inference few = sampler(rbm).set("sample.chains", 7).set("sample.thin", 15);
    assertFollows(few.sample(COUNT), rbm, state -> true);
  }

  @ParameterizedTest
  @MethodSource("discreteModels")
  void aTemperatureDividesEveryParameter(Rbm rbm) {
    Inference warm = sampler(rbm).set("sample.temperature", 2);
    Rbm halved = scaled(rbm, 0.5f);
    assertFollows(warm.sample(COUNT), halved, state -> true);
    assertMeans(warm.set("sample.means", true).sample(COUNT), halved, 0.015);
  }

  @ParameterizedTest
  @MethodSource("discreteModels")
  void heldColumnsConditionTheOthers(Rbm rbm) {
    float[] start = new Textbook(rbm).visibleStates().get(5);
    int width = rbm.visible().categories().isEmpty() ? 1 : 3;
    Inference held = sampler(rbm).startingFrom(DataSet.of(start)).set("sample.hold", 1);
    Predicate<float[]> agrees = state -> Arrays.equals(state, 0, width, start, 0, width);
    assertFollows(held.sample(COUNT), rbm, agrees);
    assertThat(Arrays.asList(held.set("sample.means", true).sample(10))).allMatch(agrees);
  }

  @Test
  void gaussianSamplesHaveTheModelsMeans() {
    Rbm rbm = Fixtures.rbm(Units.gaussian(3, 1.5), 2, 0.7, 3);
    assertMeans(sampler(rbm).sample(COUNT), rbm, 0.05);
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "4, 4"})
  void anUncoupledGaussianHasItsMeanAndDeviation(double temperature, double deviation) {
    Rbm rbm = new Rbm(Units.gaussian(1, 2), new float[1][1], new float[] {3}, new float[1]);
    float[][] samples = sampler(rbm).set("sample.temperature", temperature).sample(COUNT);
    double error = 4 * deviation / Math.sqrt(COUNT);
    assertThat(mean(samples, v -> v[0])).isCloseTo(3, within(error));
    assertThat(Math.sqrt(mean(samples, v -> Math.pow(v[0] - 3, 2))))
        .isCloseTo(deviation, within(error));
  }

  @Test
  void successiveSamplesDifferAndARerunRepeatsThem() {
    Rbm zero = new Rbm(Units.binary(100), new float[100][4], new float[100], new float[4]);
    Inference chain = sampler(zero).set("sample.chains", 1).set("sample.thin", 1);
    for (Inference inference : List.of(sampler(zero), chain)) {
      float[][] samples = inference.sample(2);
      assertThat(samples[0]).isNotEqualTo(samples[1]);
      assertThat(inference.sample(2)).isDeepEqualTo(samples);
      assertThat(inference.set("seed", 2).sample(2)[0]).isNotEqualTo(samples[0]);
    }
  }

  @Test
  void noiseIsPutInTheHiddenLayerSoThatNoChainBeginsWhereTheModelCannotGo() {
    // The hidden unit copies itself through the first visible one. The second is never on, but if
    // a chain began with it on, it would set the hidden unit: in 3 chains of 4 in all, not 2.
    Rbm rbm =
        new Rbm(
            Units.binary(2), new float[][] {{60}, {60}}, new float[] {-30, -90}, new float[] {-30});
    int count = 4000;
    assertThat(Arrays.stream(sampler(rbm).sample(count)).mapToDouble(row -> row[0]).sum() / count)
        .isCloseTo(0.5, within(4 * 0.5 / Math.sqrt(count)));
  }

  @Test
  void aModelTrainedOnRestartedChainsIsSampledFromVisibleNoiseAsTheyWere() {
    Rbm rbm =
        new Rbm(
            Units.binary(2), new float[][] {{60}, {60}}, new float[] {-30, -90}, new float[] {-30});
    Model trained =
        Training.on(DataSet.of(new float[] {0, 1})).set("pcd.restart", true).set("epochs", 0).run();
    int count = 4000;
    float[][] samples =
        Inference.of(Model.of(rbm).withMetadata(trained.metadata()))
            .set("sample.steps", 5)
            .sample(count);
    // Either visible unit turns the hidden one on, and the first then follows it.
    assertThat(Arrays.stream(samples).mapToDouble(row -> row[0]).sum() / count)
        .isCloseTo(0.75, within(4 * 0.5 / Math.sqrt(count)));
  }

  @Test
  void chainsBeginAtTheRowsInTurnAndGiveSamplesInTurn() {
    // Each visible unit copies itself through a hidden one, so a chain stays where it began.
    Rbm copier =
        new Rbm(
            Units.binary(2),
            new float[][] {{60, 0}, {0, 60}},
            new float[] {-30, -30},
            new float[] {-30, -30});
    float[] a = {0, 1};
    float[] b = {1, 0};
    Inference inference = sampler(copier).startingFrom(DataSet.of(a, b));
    assertThat(inference.set("sample.chains", 3).sample(7))
        .isDeepEqualTo(new float[][] {a, b, a, a, b, a, a});
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.InferenceTest#units")
  void threadsAndTheCountLeaveEachSampleAlone(Units units) {
    Inference inference =
        sampler(Fixtures.rbm(units, 37, 0.3, 1))
            .startingFrom(Fixtures.data(units, 5, 2))
            .set("sample.hold", "2,4");
    float[][] samples = inference.set("threads", 1).sample(400);
    assertThat(inference.set("threads", 3).sample(400)).isDeepEqualTo(samples);
    assertThat(inference.sample(9)).isDeepEqualTo(Arrays.copyOf(samples, 9));
  }

  @Test
  void theSamplerIsReviewedAlongALongChain() {
    AtomicInteger reviews = new AtomicInteger();
    Sampler counting =
        new Sampler() {
          @Override
          public String name() {
            return "counting";
          }

          @Override
          public String summary() {
            return "";
          }

          @Override
          public Sampling start(PluginContext context) {
            return new Sampling() {
              @Override
              public HalfStep open(Projection projection) {
                return new PlainSampler().start(context).open(projection);
              }

              @Override
              public void review() {
                reviews.incrementAndGet();
              }
            };
          }
        };
    sampler(Fixtures.T)
        .plugins(Plugins.installed().with(counting))
        .set("sampler", "counting")
        .set("sample.steps", 1000)
        .sample(1);
    assertThat(reviews.get()).isBetween(50, 1000);
  }

  @Test
  void progressEndsAtItsTotal() {
    List<long[]> heard = new ArrayList<>();
    Monitor monitor =
        new Monitor() {
          @Override
          public void progress(String task, long done, long total) {
            heard.add(new long[] {done, total});
          }
        };
    sampler(Fixtures.T).monitor(monitor).set("sample.chains", 4).sample(10);
    assertThat(heard).isSortedAccordingTo(Comparator.comparingLong(pair -> pair[0]));
    assertThat(heard.get(heard.size() - 1)).containsExactly(4 * (30 + 2 * 100), 4 * (30 + 2 * 100));
  }

  @Test
  void aHugeCountStreamsUntilItIsCancelled() {
    AtomicInteger received = new AtomicInteger();
    Monitor impatient =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            return received.get() > 1000;
          }
        };
    Inference inference = sampler(Fixtures.T).monitor(impatient).set("threads", 2);
    assertThatThrownBy(
            () ->
                inference
                    .sampleLazily(Integer.MAX_VALUE)
                    .forEach(row -> received.incrementAndGet()))
        .isInstanceOf(CancellationException.class);
    assertThat(received.get()).isBetween(1001, 2000);
  }

  /** Each state's frequency is within 4.5 standard errors of its probability among the allowed. */
  private static void assertFollows(float[][] samples, Rbm rbm, Predicate<float[]> allowed) {
    Textbook textbook = new Textbook(rbm);
    ToDoubleFunction<float[]> weight = v -> allowed.test(v) ? Math.exp(-textbook.freeEnergy(v)) : 0;
    double total = textbook.visibleStates().stream().mapToDouble(weight).sum();
    assertThat(samples).hasNumberOfRows(COUNT);
    for (float[] state : textbook.visibleStates()) {
      double p = weight.applyAsDouble(state) / total;
      assertThat(mean(samples, v -> Arrays.equals(v, state) ? 1 : 0))
          .as(Arrays.toString(state))
          .isCloseTo(p, within(4.5 * Math.sqrt(p * (1 - p) / COUNT)));
    }
  }

  private static void assertMeans(float[][] samples, Rbm rbm, double tolerance) {
    double[][] moments = new Textbook(rbm).modelMoments();
    IntStream.range(0, rbm.visible().size())
        .forEach(
            unit ->
                assertThat(mean(samples, v -> v[unit]))
                    .isCloseTo(moments[unit][rbm.hiddenSize()], within(tolerance)));
  }

  static double mean(float[][] rows, ToDoubleFunction<float[]> value) {
    return Arrays.stream(rows).mapToDouble(value).average().orElseThrow();
  }

  private static Rbm scaled(Rbm rbm, float factor) {
    UnaryOperator<float[]> scale =
        values -> {
          for (int i = 0; i < values.length; i++) {
            values[i] *= factor;
          }
          return values;
        };
    return new Rbm(
        rbm.visible(),
        Arrays.stream(rbm.weights()).map(scale).toArray(float[][]::new),
        scale.apply(rbm.visibleBias()),
        scale.apply(rbm.hiddenBias()));
  }
}
