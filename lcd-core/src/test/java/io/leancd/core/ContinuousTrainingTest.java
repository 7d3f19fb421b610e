package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.HiddenType;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.core.internal.gibbs.Engines;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.gradient.Phases;
import io.leancd.core.internal.gradient.TargetSlope;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.DataFeed;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.trainers.MlTrainer;
import io.leancd.core.internal.trainers.PcdTrainer;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.PlainUnit;
import io.leancd.core.testing.Textbook;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ContinuousTrainingTest {
  private static final Units BITS = Units.binary(5);
  private static final float NUDGE = 0x1p-8f;

  /**
   * The slope of some figure in one parameter, by differences. Rows are as {@link Parameters#rows}
   * has them.
   */
  private static double slope(Rbm rbm, int row, int unit, ToDoubleFunction<Textbook> figure) {
    Parameters moved = Parameters.of(rbm);
    moved.rows().get(row)[unit] += NUDGE;
    double above = figure.applyAsDouble(new Textbook(moved.toRbm()));
    moved.rows().get(row)[unit] -= 2 * NUDGE;
    return (above - figure.applyAsDouble(new Textbook(moved.toRbm()))) / (2 * NUDGE);
  }

  /** The gradient in the same rows. */
  private static List<float[]> gradient(Rbm rbm, Map<Statistics, Integer> signs) {
    Parameters gradient = Parameters.of(rbm).blank();
    signs.forEach(
        (phase, sign) -> {
          float[] visible = new float[Weights.GROUP];
          phase.addGroup(0, sign, gradient.weights(), visible, 0);
          Kernels.FLOATS.multiplyAdd(
              sign, visible, gradient.visibleBias(), gradient.visibleBias(), visible.length);
          Kernels.FLOATS.multiplyAdd(
              sign,
              phase.hiddenMean(),
              gradient.hiddenBias(),
              gradient.hiddenBias(),
              visible.length);
          for (int row = 0; row < gradient.potential().length; row++) {
            Kernels.FLOATS.multiplyAdd(
                sign,
                phase.potentialSlopes()[row],
                gradient.potential()[row],
                gradient.potential()[row],
                visible.length);
          }
        });
    return gradient.rows();
  }

  private static void assertIsTheSlope(
      List<float[]> gradient, Rbm rbm, ToDoubleFunction<Textbook> figure, double tolerance) {
    for (int row = 0; row < gradient.size(); row++) {
      for (int unit = 0; unit < (row == rbm.visible().size() ? row : rbm.hiddenSize()); unit++) {
        assertThat((double) gradient.get(row)[unit])
            .as("row %d", row)
            .isCloseTo(slope(rbm, row, unit, figure), within(tolerance));
      }
    }
  }

  static Stream<Arguments> gradients() {
    return Stream.of(HiddenType.GAUSSIAN, HiddenType.RELU, HiddenType.DRELU)
        .flatMap(
            type ->
                Stream.of(
                    Arguments.of(type, BITS, new MlTrainer(), 2e-4),
                    Arguments.of(
                        type, Units.categorical(List.of(3, 2, 4)), new PcdTrainer(), 0.02)));
  }

  @ParameterizedTest
  @MethodSource("gradients")
  void thePhasesGiveTheGradientOfTheLikelihood(
      HiddenType type, Units units, GradientTrainer trainer, double tolerance) {
    Rbm rbm = Fixtures.rbm(units, type, 3, 0.7, 1);
    DataSet data = Fixtures.data(units, 20, 2);
    Phases phases =
        Engines.phases(
            trainer,
            Settings.of(
                Map.of(
                    "hidden-type",
                    type.toString(),
                    "ml.gradient",
                    "exact",
                    "k",
                    20,
                    "chains",
                    40_000)),
            rbm,
            new DataFeed(data));

    phases.estimate(new Batch(data, IntStream.range(0, 20).toArray(), 0));

    assertIsTheSlope(
        gradient(rbm, Map.of(phases.data(0), 1, phases.model(0), -1)),
        rbm,
        model -> model.logLikelihood(Fixtures.rows(units, 20, 2)),
        tolerance);
  }

  @ParameterizedTest
  @EnumSource(names = "BINARY", mode = EnumSource.Mode.EXCLUDE)
  void aTargetsSlopeIsThatOfItsLogProbability(HiddenType type) {
    Units units = Units.binary(4).withClasses(3);
    Rbm rbm = Fixtures.rbm(units, type, 3, 0.7, 1);
    float[][] rows = Fixtures.rows(units, 10, 2);
    DataSet data = Fixtures.declared(units, rows);
    TargetSlope slope =
        new TargetSlope(new DataFeed(data), 10, Engines.machine(rbm), new ThreadTeam(1));

    slope.estimate(new Batch(data, IntStream.range(0, 10).toArray(), 0));

    assertIsTheSlope(
        gradient(rbm, Map.of(slope, 1)),
        rbm,
        model ->
            Arrays.stream(rows)
                .mapToDouble(
                    row ->
                        -model.freeEnergy(row)
                            - model.logWeightOfKnown(Gaps.hideLabel(row.clone(), units)))
                .average()
                .orElseThrow(),
        2e-4);
  }

  /** Rows of a model with one unit that is bimodal. */
  private static float[][] rows() {
    float[][] weights = {{2}, {2}, {-2}, {1}, {-1}};
    return Inference.of(
            Model.of(new Rbm(BITS, weights, new float[] {-2, -1, 1, 0, 0}, new float[] {-1})))
        .sample(400);
  }

  @ParameterizedTest
  @EnumSource(names = "BINARY", mode = EnumSource.Mode.EXCLUDE)
  void aChangeOfScaleAloneLeavesTheDistributionAndBringsTheVarianceToOne(HiddenType type) {
    Rbm start = Fixtures.rbm(BITS, type, 3, 1, 1);
    float[][] rows = rows();

    Textbook rescaled =
        new Textbook(
            Training.on(rows)
                .startingFrom(Model.of(start))
                .trainer("cd")
                .rate(1e-12)
                .batch(400)
                .epochs(600)
                .run()
                .bottom());

    assertThat(rescaled.logLikelihood(rows))
        .isCloseTo(new Textbook(start).logLikelihood(rows), within(1e-3));
    for (int j = 0; j < 3; j++) {
      int unit = j;
      List<PlainUnit> given = Arrays.stream(rows).map(row -> rescaled.unit(row, unit)).toList();
      assertThat(
              StatUtils.populationVariance(given.stream().mapToDouble(PlainUnit::mean).toArray())
                  + StatUtils.mean(given.stream().mapToDouble(PlainUnit::variance).toArray()))
          .isCloseTo(1, within(0.01));
    }
  }

  static Stream<Arguments> ways() {
    return Stream.of(HiddenType.GAUSSIAN, HiddenType.RELU, HiddenType.DRELU)
        .flatMap(
            type ->
                Stream.of("cd", "pcd", "renewed", "ptt", "ml")
                    .map(trainer -> Arguments.of(type, trainer)));
  }

  @ParameterizedTest
  @MethodSource("ways")
  void everyTrainerLearnsNearlyAllThereIs(HiddenType type, String trainer) {
    float[][] rows = rows();
    Training training =
        Training.on(rows)
            .hiddenType(type)
            .hidden(3)
            .trainer(trainer)
            .set("ml.gradient", "exact")
            .batch(100);
    double independent = new Textbook(training.epochs(0).run().bottom()).logLikelihood(rows);
    double most =
        Arrays.stream(rows)
            .collect(Collectors.groupingBy(Arrays::toString, Collectors.counting()))
            .values()
            .stream()
            .mapToDouble(count -> count / 400.0 * Math.log(count / 400.0))
            .sum();

    Model model = training.epochs(250).run();

    assertThat(new Textbook(model.bottom()).logLikelihood(rows))
        .isGreaterThan(independent + 0.7 * (most - independent));
    model
        .trainingLogZ()
        .ifPresent(
            own -> assertThat(own).isCloseTo(new Textbook(model.bottom()).logZ(), within(0.1)));
  }

  @ParameterizedTest
  @MethodSource("ways")
  void threadsAndAResumeChangeNoBit(HiddenType type, String trainer, @TempDir Path folder) {
    Units units = Units.binary(70);
    Training training =
        Training.on(Fixtures.withGaps(Fixtures.rows(units, 200, 1), units, 0.001, 2))
            .hiddenType(type)
            .hidden(37)
            .trainer(trainer)
            .set("ml.steps", 10)
            .stepSize("constant")
            .batch(100)
            .epochs(3);
    Rbm expected = training.threads(1).run().bottom();

    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    saved.threads(3).epochs(1).run();

    assertThat(saved.resume().run().bottom()).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource(names = "RELU", mode = EnumSource.Mode.EXCLUDE)
  @Tag("slow")
  void aSymmetricModelGivesOppositeRowsTheSameProbability(HiddenType type) {
    Training training =
        Training.on(rows()).hiddenType(type).hidden(3).set("symmetric", true).batch(20).epochs(150);
    for (Training way :
        List.of(
            training.trainer("ptt"),
            training.trainer("pcd"),
            training.trainer("cd").startingFrom(Model.of(Fixtures.rbm(BITS, type, 3, 1, 1))))) {
      Textbook model = new Textbook(way.run().bottom());
      double[] energies = model.visibleStates().stream().mapToDouble(model::freeEnergy).toArray();
      assertThat(Doubles.toArray(Lists.reverse(Doubles.asList(energies))))
          .containsExactly(energies, within(1e-5));
      assertThat(Doubles.max(energies) - Doubles.min(energies)).isGreaterThan(0.5);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "drelu, false, visible, gaussian, unbounded energy",
    "relu, false, sparsity.target, 0.1, probability of being on",
    "relu, true, k, 1, relu units cannot",
    "binary, true, visible, gaussian, bits or spins",
    "binary, true, biases, false, decides the biases"
  })
  void whatCannotWorkIsRefusedByName(
      String type, boolean symmetric, String key, String value, String reason) {
    assertThatThrownBy(
            Training.on(rows()).set("hidden-type", type).set("symmetric", symmetric).set(key, value)
                ::resolve)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }
}
