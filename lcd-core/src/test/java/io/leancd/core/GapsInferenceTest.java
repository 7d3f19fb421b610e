package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What follows from a row's known cells, against enumeration of the hidden layer. */
class GapsInferenceTest {
  private static float[][] gapped(Units units, int count) {
    return Fixtures.withGaps(Fixtures.rows(units, count, 2), units, 0.4, 3);
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.testing.Fixtures#allKinds")
  void theLikelihoodSumsTheGapsOut(Units units) {
    Rbm rbm = Fixtures.rbm(units, 4, 0.7, 1);
    Textbook book = new Textbook(rbm);
    float[][] rows = gapped(units, 30);
    double[] energies = Inference.of(Model.of(rbm)).freeEnergy(rows);
    for (int row = 0; row < rows.length; row++) {
      assertThat(-energies[row]).isCloseTo(book.logWeightOfKnown(rows[row]), within(1e-4));
      assertThat(Inference.of(Model.of(rbm)).freeEnergyOf(rows[row])).isEqualTo(energies[row]);
    }
    Estimate mean = Evaluation.of(Model.of(rbm)).logLikelihood(DataSet.of(rows)).perRow();
    assertThat(mean.method()).isEqualTo("exact");
    assertThat(mean.value())
        .isCloseTo(
            Arrays.stream(rows).mapToDouble(book::logWeightOfKnown).average().orElseThrow()
                - book.logZ(),
            within(1e-4));
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.testing.Fixtures#allKinds")
  void annealingFindsLogZFromRowsWithGaps(Units units) {
    Rbm rbm = Fixtures.rbm(units, 4, 0.5, 1);
    for (String method : List.of("ais", "raise")) {
      assertThat(
              Evaluation.of(Model.of(rbm))
                  .method(method)
                  .temperatures(300)
                  .logZ(DataSet.of(gapped(units, 80)))
                  .value())
          .isCloseTo(new Textbook(rbm).logZ(), within(0.15));
    }
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.testing.Fixtures#allKinds")
  void featuresAndImputedCellsAreExact(Units units) {
    Rbm rbm = Fixtures.rbm(units, 4, 0.7, 1);
    assertGivenKnownCells(rbm, gapped(units, 20), 1e-4);
  }

  private static void assertGivenKnownCells(Rbm rbm, float[][] rows, double tolerance) {
    Textbook book = new Textbook(rbm);
    Inference inference = Inference.of(Model.of(rbm));
    float[][] features = inference.transform(rows);
    float[][] filled = inference.impute(rows);
    for (int row = 0; row < rows.length; row++) {
      float[] cells = rows[row];
      float[] unlabelled = cells.clone();
      Arrays.fill(unlabelled, cells.length - rbm.visible().classes(), cells.length, Float.NaN);
      for (int unit : new int[] {0, rbm.hiddenSize() - 1}) {
        assertThat((double) features[row][unit])
            .isCloseTo(book.given(unlabelled, h -> h[unit]), within(tolerance));
      }
      for (int unit : new int[] {0, 1, cells.length - 1}) {
        assertThat((double) filled[row][unit])
            .isCloseTo(
                Float.isNaN(cells[unit])
                    ? book.given(cells, h -> book.visibleMeans(h)[unit])
                    : cells[unit],
                within(tolerance));
      }
    }
  }

  static List<Units> wide() {
    return List.of(
        Units.binary(50),
        Units.categorical(Collections.nCopies(25, 3)),
        Units.gaussian(8, 0.8),
        Units.binary(50).withClasses(3));
  }

  @ParameterizedTest
  @MethodSource("wide")
  void manyGapsUnderAWideLayerAreAnnealed(Units units) {
    Rbm rbm = Fixtures.rbm(units, 13, 0.25, 1);
    Textbook book = new Textbook(rbm);
    float[][] rows = Fixtures.withGaps(Fixtures.rows(units, 3, 2), units, 0.7, 3);
    double[] energies = Inference.of(Model.of(rbm)).freeEnergy(rows);
    for (int row = 0; row < rows.length; row++) {
      assertThat(-energies[row]).isCloseTo(book.logWeightOfKnown(rows[row]), within(0.15));
    }
    assertThat(Inference.of(Model.of(rbm)).threads(1).freeEnergy(new float[][] {rows[2], rows[0]}))
        .containsExactly(energies[2], energies[0]);
    Estimate mean = Evaluation.of(Model.of(rbm)).logLikelihood(DataSet.of(rows)).perRow();
    assertThat(mean.method()).isEqualTo("monte-carlo");
    assertThat(
            Arrays.stream(rows).mapToDouble(book::logWeightOfKnown).average().orElseThrow()
                - book.logZ())
        .isBetween(mean.lower(), mean.upper());
    assertGivenKnownCells(rbm, new float[][] {rows[0]}, 0.2);
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.testing.Fixtures#allKinds")
  void samplesGivenCellsFollowTheirConditional(Units units) {
    Rbm rbm = Fixtures.rbm(units, 4, 0.7, 1);
    Textbook book = new Textbook(rbm);
    float[] given = Fixtures.rows(units, 1, 5)[0];
    Arrays.fill(given, units.firstUnit(1), given.length, Float.NaN);
    float[][] samples = Inference.of(Model.of(rbm)).sampleGiven(given, 20_000);
    assertThat(Arrays.stream(samples)).allMatch(sample -> sample[0] == given[0]);
    for (int unit = units.firstUnit(1); unit < given.length; unit++) {
      int at = unit;
      assertThat(Arrays.stream(samples).mapToDouble(sample -> sample[at]).average().orElseThrow())
          .isCloseTo(
              book.given(given, h -> book.visibleMeans(h)[at]),
              within(units.isContinuous() ? 0.05 : 0.015));
    }
  }

  @Test
  void aStacksScoreWithGapsIsALowerBound() {
    Rbm bottom = Fixtures.rbm(Units.binary(4), 3, 0.5, 1);
    Rbm top = Fixtures.rbm(Units.binary(3), 2, 0.5, 2);
    Inference stack =
        Inference.of(
            Model.of(
                Model.Kind.DBM,
                List.of(
                    bottom,
                    new Rbm(top.visible(), top.weights(), bottom.hiddenBias(), top.hiddenBias()))));
    float[] row = {1, Float.NaN, 0, Float.NaN};
    Textbook above =
        new Textbook(new Rbm(top.visible(), top.weights(), new float[3], top.hiddenBias()));
    double exact =
        Textbook.logSumExp(
            Textbook.binaryStates(3).stream()
                .mapToDouble(h -> new Textbook(bottom).logWeight(row, h) - above.freeEnergy(h)));
    assertThat(-stack.freeEnergyOf(row)).isBetween(exact - 0.3, exact + 0.05);
    assertThat(Floats.asList(stack.transform(new float[][] {row})[0]))
        .allMatch(mean -> mean > 0 && mean < 1);
  }

  @Test
  void percentilesRankAmongTheReferenceByItsWeights() {
    Textbook book = new Textbook(Fixtures.T);
    float[][] states =
        Textbook.binaryStates(3).stream()
            .sorted(Comparator.comparingDouble(v -> -book.freeEnergy(v)))
            .toArray(float[][]::new);
    DataSet reference =
        DataSet.of(states[1], states[3], states[5]).withWeights(new double[] {1, 1, 2});
    assertThat(
            Inference.of(Model.of(Fixtures.T))
                .percentiles(DataSet.of(states[0], states[2], states[3], states[7]), reference))
        .containsExactly(new double[] {0, 25, 37.5, 100}, within(1e-9));
  }

  @Test
  void aCellsSurpriseIsTheLogOddsOfItsBestOtherValue() {
    Textbook book = new Textbook(Fixtures.T);
    float[][] found =
        Inference.of(Model.of(Fixtures.T))
            .surprises(DataSet.of(new float[] {0, 0, 1}, new float[] {Float.NaN, 1, 1}));
    assertThat((double) found[0][1])
        .isCloseTo(
            book.freeEnergy(new float[] {0, 0, 1}) - book.freeEnergy(new float[] {0, 1, 1}),
            within(1e-5));
    assertThat(found[1][0]).isNaN();
    assertThat(found[1][1]).isZero();
  }

  @Test
  void equilibriumStatesWithGapsAreRefused() {
    Units units = Units.gaussian(2, 1);
    Model model =
        Model.of(Fixtures.rbm(units, 30, 0.1, 1))
            .withLadder(List.of(Fixtures.rbm(units, 30, 0, 1)))
            .withTrainingLogZ(OptionalDouble.of(1000))
            .withEquilibrium(Optional.of(DataSet.of(new float[] {0.5f, Float.NaN})));
    assertThatThrownBy(() -> Inference.of(model).sample(1))
        .hasMessageContaining("equilibrium states have missing cells");
  }
}
