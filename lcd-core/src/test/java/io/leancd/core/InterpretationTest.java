package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Contacts, the gauge, importance and held hidden units, against the textbook. */
class InterpretationTest {
  private static final Units SITES = Units.categorical(List.of(3, 4, 2));

  private static float[] with(float[] row, int column, int state) {
    float[] changed = row.clone();
    Arrays.fill(changed, SITES.firstUnit(column), SITES.firstUnit(column + 1), 0);
    changed[SITES.firstUnit(column) + state] = 1;
    return changed;
  }

  @Test
  void couplingsAreTheDoubleMutantsDifferencesOfFreeEnergy() {
    Rbm rbm = Fixtures.rbm(SITES, 6, 0.02, 1);
    Textbook book = new Textbook(rbm);
    Contacts contacts = Inference.of(Model.of(rbm)).contacts(Fixtures.data(SITES, 50, 2));
    float[] wild = {1, 0, 0, 1, 0, 0, 0, 1, 0};
    List<Double> exact = new ArrayList<>();
    List<Double> errors = new ArrayList<>();
    for (int a = 1; a < 3; a++) {
      for (int b = 1; b < 4; b++) {
        double epistasis =
            book.freeEnergy(with(wild, 0, a))
                + book.freeEnergy(with(wild, 1, b))
                - book.freeEnergy(with(with(wild, 0, a), 1, b))
                - book.freeEnergy(wild);
        double[] mutant = contacts.couplings(a);
        double[] own = contacts.couplings(0);
        exact.add(Math.abs(epistasis));
        errors.add(Math.abs(mutant[3 + b] - mutant[3] - own[3 + b] + own[3] - epistasis));
      }
    }
    assertThat(Collections.max(errors)).isLessThan(0.02 * Collections.max(exact));
  }

  @Test
  void theGaugeHasZeroSumsAndKeepsEveryProbability() {
    Rbm rbm = Fixtures.rbm(SITES, 3, 1, 1);
    Rbm gauged = rbm.inZeroSumGauge();
    assertThat(IntStream.range(3, 7).mapToDouble(unit -> gauged.weight(unit, 1)).sum())
        .isCloseTo(0, within(1e-6));
    for (float[] row : new Textbook(rbm).visibleStates()) {
      assertThat(new Textbook(gauged).logLikelihood(row))
          .isCloseTo(new Textbook(rbm).logLikelihood(row), within(1e-5));
    }
  }

  @Test
  void importanceIsWhatAUnitTellsOfTheRow() {
    // One unit ignores the row, one copies a fair column, and one is always on.
    Rbm rbm =
        new Rbm(
            Units.binary(2),
            new float[][] {{0, 0, 1}, {0, 60, 0}},
            new float[2],
            new float[] {0, -30, 40});
    HiddenUnits units =
        Inference.of(Model.of(rbm)).hiddenUnits(DataSet.of(new float[] {0, 1}, new float[] {1, 0}));
    assertThat(units.importance()).containsExactly(new double[] {0, 1, 0}, within(1e-5));
    assertThat(units.byImportance()).startsWith(1);
    assertThat(units.strongest(1, 1)).containsExactly(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "gibbs"})
  void heldHiddenUnitsGiveTheConditionalDistribution(String method) {
    Rbm rbm = Fixtures.rbm(SITES, 3, 1.2, 3);
    Textbook book = new Textbook(rbm);
    float[] off = {1, 0, 0};
    float[] on = {1, 1, 0};
    double share = Textbook.sigmoid(book.logWeightOfHidden(on) - book.logWeightOfHidden(off));
    Inference inference =
        Inference.of(Model.of(rbm)).set("sample.method", method).set("sample.hidden", "h1=1,h3=0");
    float[][] samples =
        (method.equals("gibbs") ? inference.sampleSteps(20) : inference).sample(20_000);
    for (int unit = 0; unit < SITES.size(); unit++) {
      int own = unit;
      assertThat(Arrays.stream(samples).mapToDouble(row -> row[own]).average().orElseThrow())
          .isCloseTo(
              share * book.visibleMeans(on)[unit] + (1 - share) * book.visibleMeans(off)[unit],
              within(0.015));
    }
  }
}
