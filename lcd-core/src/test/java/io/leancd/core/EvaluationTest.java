package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EvaluationTest {
  private static final Evaluation ON_T = Evaluation.of(Model.of(Fixtures.T));
  private static final DataSet ROW_101 = DataSet.of(new float[] {1, 0, 1});

  static Stream<Units> units() {
    return Stream.of(
        Units.binary(40), Units.gaussian(5, 0.7), Units.categorical(List.of(3, 21, 1, 2, 9)));
  }

  private static Evaluation of(Rbm rbm) {
    return Evaluation.of(Model.of(rbm));
  }

  @Test
  void matchesTheModelWorkedByHand() {
    Likelihood likelihood = ON_T.logLikelihood(ROW_101);
    assertThat(likelihood.logZ().method()).isEqualTo("exact");
    assertThat(likelihood.logZ().value()).isCloseTo(3.9933100967, within(3e-7));
    assertThat(Math.exp(likelihood.perRow().value())).isCloseTo(0.084927, within(1e-6));
    assertThat(likelihood.rowsStandardError()).isEmpty();
    assertThat(ON_T.pseudoLikelihood(ROW_101)).isCloseTo(-2.466991, within(1e-6));
  }

  @Test
  void theZeroModelGivesEachUnitOneBit() {
    Evaluation zero = of(new Rbm(Units.binary(10), new float[10][4], new float[10], new float[4]));
    double perRow = zero.pseudoLikelihood(Fixtures.data(Units.binary(10), 9, 1));
    assertThat(perRow).isCloseTo(-6.931472, within(1e-6));
    assertThat(perRow / zero.columns()).isCloseTo(-0.693147, within(1e-6));
  }

  @ParameterizedTest
  @MethodSource("units")
  void exactFiguresMatchTheTextbook(Units units) {
    for (double deviation : new double[] {0.5, 40}) {
      Rbm rbm = Fixtures.rbm(units, 9, deviation, 1);
      Textbook book = new Textbook(rbm);
      float[][] rows = Fixtures.rows(units, 21, 2);
      Likelihood likelihood = of(rbm).logLikelihood(DataSet.of(rows));
      double tolerance = 1e-6 * Math.abs(book.logZ());
      assertThat(likelihood.logZ().value()).isCloseTo(book.logZ(), within(tolerance));
      assertThat(likelihood.perRow().value())
          .isCloseTo(book.logLikelihood(rows), within(tolerance));
    }
  }

  @Test
  void enumeratesTheVisibleLayerWhenThatIsSmallerAndGivesTheSameBitsOnAnyThreads() {
    Rbm rbm = Fixtures.rbm(Units.binary(14), 60, 0.5, 1);
    Textbook book = new Textbook(rbm);
    double expected =
        Textbook.logSumExp(book.visibleStates().stream().mapToDouble(v -> -book.freeEnergy(v)));
    Estimate logZ = of(rbm).set("threads", 1).logZ();
    assertThat(logZ.value()).isCloseTo(expected, within(2e-5));
    assertThat(logZ.description()).contains("2^14", "visible");
    assertThat(of(rbm).set("threads", 3).logZ()).isEqualTo(logZ);
  }

  @ParameterizedTest
  @MethodSource("units")
  void pseudoLikelihoodSumsEachColumnsConditional(Units units) {
    Rbm rbm = Fixtures.rbm(units, 6, 1, 3);
    Textbook book = new Textbook(rbm);
    float[] row = Fixtures.rows(units, 1, 4)[0];
    double expected = 0;
    int first = 0;
    for (int column = 0; column < of(rbm).columns(); column++) {
      int width = units.categories().isEmpty() ? 1 : units.categories().get(column);
      List<float[]> others = alternatives(units, row, first, width);
      double logStep = units.type() == Units.Type.GAUSSIAN ? Math.log(0.01) : 0;
      expected -=
          book.freeEnergy(row)
              + logStep
              + Textbook.logSumExp(others.stream().mapToDouble(v -> -book.freeEnergy(v)));
      first += width;
    }
    assertThat(of(rbm).pseudoLikelihood(DataSet.of(row))).isCloseTo(expected, within(5e-5));
  }

  private static List<float[]> alternatives(Units units, float[] row, int first, int width) {
    int count =
        units.type() == Units.Type.GAUSSIAN ? 4000 : units.categories().isEmpty() ? 2 : width;
    List<float[]> rows = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      float[] other = row.clone();
      Arrays.fill(other, first, first + width, 0);
      switch (units.type()) {
        case BINARY -> other[first] = n;
        case GAUSSIAN -> other[first] = (n - 2000) * 0.01f;
        case CATEGORICAL -> other[first + n] = 1;
      }
      rows.add(other);
    }
    return rows;
  }

  @ParameterizedTest
  @MethodSource("units")
  void reconstructionErrorIsTheDistanceToTheMeanFieldRow(Units units) {
    Rbm rbm = Fixtures.rbm(units, 6, 1, 3);
    Textbook book = new Textbook(rbm);
    float[][] rows = Fixtures.rows(units, 11, 4);
    double expected = 0;
    for (float[] row : rows) {
      double[] probabilities = book.hiddenProbabilities(row);
      float[] hidden = new float[probabilities.length];
      IntStream.range(0, hidden.length).forEach(j -> hidden[j] = (float) probabilities[j]);
      double[] means = book.visibleMeans(hidden);
      expected +=
          IntStream.range(0, row.length).mapToDouble(i -> Math.pow(row[i] - means[i], 2)).sum();
    }
    assertThat(of(rbm).reconstructionError(DataSet.of(rows)))
        .isCloseTo(expected / 11, within(1e-4));
  }

  @Test
  void aRowOfWeightTwoCountsAsTwoRowsAndOneOfWeightZeroAsNone() {
    float[] a = {1, 0, 1};
    float[] b = {0, 1, 1};
    DataSet weighted =
        DataSet.of(a, b, new float[] {0.5f, 0, 0}).withWeights(new double[] {2, 1, 0});
    DataSet repeated = DataSet.of(a, a, b);
    assertThat(ON_T.logLikelihood(weighted).perRow().value())
        .isCloseTo((2 * Math.log(0.084927) + Math.log(0.121358)) / 3, within(1e-5));
    assertThat(ON_T.pseudoLikelihood(weighted))
        .isCloseTo(ON_T.pseudoLikelihood(repeated), within(1e-12));
    assertThat(ON_T.reconstructionError(weighted))
        .isCloseTo(ON_T.reconstructionError(repeated), within(1e-12));
    assertThat(ON_T.logLikelihood(DataSet.of(a, b)).rowsStandardError().orElseThrow())
        .isCloseTo(Math.log(0.121358 / 0.084927) / 2, within(1e-5));
  }

  @Test
  void refusesWhatHasNoAnswer() {
    DataSet grey = DataSet.of(new float[] {1, 0, 1}, new float[] {0, 0.25f, 1});
    assertThatThrownBy(() -> ON_T.logLikelihood(grey))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("Row 2, column 2 is 0.25", "`data.binarize=threshold`");
    assertThatThrownBy(() -> ON_T.pseudoLikelihood(grey))
        .hasMessageContaining("`data.binarize=threshold`");
    assertThat(ON_T.reconstructionError(grey)).isPositive();
    assertThatThrownBy(
            () -> of(Fixtures.rbm(Units.binary(26), 26, 1, 1)).set("method", "exact").logZ())
        .hasMessageContainingAll("at most 25", "ais");
    assertThatThrownBy(() -> ON_T.set("method", "raise").logZ()).hasMessageContaining("rows");
    assertThatThrownBy(() -> ON_T.set("ais.run", 20).logZ()).hasMessageContaining("ais.runs");
    assertThatThrownBy(() -> ON_T.set("ais.runs", 1).logZ()).hasMessageContaining("from 10");
  }

  @Test
  void stopsWhenCancelled() {
    Monitor cancelled =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            return true;
          }
        };
    Evaluation large = of(Fixtures.rbm(Units.binary(500), 25, 0.1, 1)).monitor(cancelled);
    assertThatThrownBy(large::logZ).isInstanceOf(CancellationException.class);
    assertThatThrownBy(large.set("method", "ais")::logZ).isInstanceOf(CancellationException.class);
  }
}
