package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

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
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AnnealingTest {
  private static Evaluation ais(Rbm rbm, int runs, int temperatures) {
    return Evaluation.of(Model.of(rbm))
        .set("method", "ais")
        .set("ais.runs", runs)
        .set("ais.temperatures", temperatures);
  }

  /** Within twice the interval's half-width, which is itself below a limit. */
  private static void assertFinds(Estimate estimate, double exact, double widest) {
    assertThat(estimate.upper() - estimate.value()).isPositive().isLessThan(widest);
    assertThat(estimate.value()).isCloseTo(exact, within(estimate.upper() - estimate.lower()));
  }

  @Test
  void findsTheLogZOfTheModelWorkedByHand() {
    assertFinds(ais(Fixtures.T, 100, 2000).logZ(), 3.99331, 0.005);
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.EvaluationTest#units")
  void findsLogZForEachTypeOfUnitWithTheSameBitsOnAnyThreads(Units units) {
    Rbm rbm = Fixtures.rbm(units, 8, 0.4, 1);
    DataSet rows = Fixtures.data(units, 60, 2);
    Evaluation evaluation = ais(rbm, 60, 3000);
    Estimate logZ = evaluation.set("threads", 1).logZ(rows);
    assertFinds(logZ, new Textbook(rbm).logZ(), 0.1);
    assertThat(evaluation.set("threads", 3).logZ(rows)).isEqualTo(logZ);
    assertFinds(evaluation.logZ(), new Textbook(rbm).logZ(), 0.1);
    assertThat(evaluation.set("method", "raise").logZ(rows).value())
        .isCloseTo(new Textbook(rbm).logZ(), within(0.2));
  }

  @Test
  void reverseRunsErrOnTheCautiousSideAndLessWithMoreTemperatures() {
    Textbook book = new Textbook(Fixtures.T);
    float[][] states = book.visibleStates().toArray(float[][]::new);
    DataSet typical =
        DataSet.of(states)
            .withWeights(
                Arrays.stream(states).mapToDouble(v -> Math.exp(-book.freeEnergy(v))).toArray());
    Estimate hasty = ais(Fixtures.T, 20_000, 1).set("method", "raise").logZ(typical);
    Estimate patient = ais(Fixtures.T, 500, 300).set("method", "raise").logZ(typical);
    assertThat(hasty.lower()).isGreaterThan(book.logZ());
    assertFinds(patient, book.logZ(), 0.01);
  }

  /** The huge weight makes the samplers' quantum 1, so that they read the small weights as 0. */
  @Test
  void aHugeWeightDoesNotBiasTheEstimate() {
    float[][] weights = {{-30_000, 0.4f}, {0.45f, 0.4f}, {0.4f, 0.45f}};
    Rbm rbm = new Rbm(Units.binary(3), weights, new float[] {-8, 0, 0}, new float[2]);
    assertFinds(ais(rbm, 2000, 100).logZ(), new Textbook(rbm).logZ(), 0.05);
  }

  @Test
  void intervalsCoverTheExactValueOfATrainedModelAboutAsOftenAsTheyClaim() {
    Units units = Units.binary(30);
    DataSet rows =
        Fixtures.data(units, 8, 1).select(IntStream.range(0, 200).map(i -> i % 8).toArray());
    Rbm rbm =
        Training.on(rows).set("hidden", 16).set("epochs", 100).set("rate", 0.1).run().bottom();
    double exact = Evaluation.of(Model.of(rbm)).logZ().value();
    long covered =
        IntStream.range(0, 100)
            .mapToObj(seed -> ais(rbm, 50, 150).set("seed", seed).logZ(rows))
            .filter(estimate -> estimate.lower() <= exact && exact <= estimate.upper())
            .count();
    // Three standard deviations below 95 of 100.
    assertThat(covered).isBetween(88L, 99L);
  }

  @Test
  void aLargeModelIsAnnealedUnaskedAndTheMonitorHearsOfTooFewRuns() {
    List<String> warnings = new ArrayList<>();
    Monitor monitor =
        new Monitor() {
          @Override
          public void warning(String message) {
            warnings.add(message);
          }
        };
    Estimate logZ =
        Evaluation.of(Model.of(Fixtures.rbm(Units.binary(100), 100, 2, 1)))
            .set("ais.temperatures", 3)
            .monitor(monitor)
            .logZ();
    assertThat(logZ.method()).isEqualTo("ais");
    assertThat(warnings).containsExactly(logZ.warning().orElseThrow());
  }
}
