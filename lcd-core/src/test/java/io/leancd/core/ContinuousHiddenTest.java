package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.leancd.api.DataSet;
import io.leancd.api.HiddenType;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.GapSum;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Models with continuous hidden units, against sums over their few visible states. */
class ContinuousHiddenTest {
  private static final Units BITS = Units.binary(5);

  static Stream<Rbm> models() {
    return Stream.of(HiddenType.GAUSSIAN, HiddenType.RELU, HiddenType.DRELU)
        .flatMap(
            type ->
                Stream.of(BITS, Units.categorical(List.of(3, 2, 4)))
                    .map(units -> Fixtures.rbm(units, type, 3, 0.7, 1)));
  }

  @ParameterizedTest
  @MethodSource("models")
  void everyWayFindsLogZ(Rbm rbm) {
    double logZ = new Textbook(rbm).logZ();
    Rbm foot = rbm.with(new float[rbm.visible().size()][3], rbm.visibleBias(), new float[3]);
    DataSet typical = DataSet.of(Inference.of(Model.of(rbm)).sampleSteps(50).sample(500));
    for (Model model : List.of(Model.of(rbm), Model.of(rbm).withLadder(List.of(foot)))) {
      for (String method : List.of("ais", "raise")) {
        Estimate estimate =
            Evaluation.of(model).method(method).runs(100).temperatures(500).logZ(typical);
        assertThat(estimate.value()).isCloseTo(logZ, within(0.05));
        assertThat(estimate.warning()).isEmpty();
      }
    }
    Evaluation exact = Evaluation.of(Model.of(rbm)).method("exact");
    if (rbm.visible().equals(BITS)) {
      assertThat(exact.logZ().value()).isCloseTo(logZ, within(1e-5));
    } else {
      assertThatThrownBy(exact::logZ)
          .hasMessageContainingAll("3 " + rbm.hiddenType() + " hidden", "use ais");
    }
  }

  @ParameterizedTest
  @MethodSource("models")
  void chainsReachTheEnumeratedDistribution(Rbm rbm) {
    Textbook textbook = new Textbook(rbm);
    double logZ = textbook.logZ();
    List<float[]> states = textbook.visibleStates();
    double[] expected =
        states.stream().mapToDouble(v -> Math.exp(-textbook.freeEnergy(v) - logZ)).toArray();

    Map<String, Long> counts =
        Inference.of(Model.of(rbm))
            .sampleSteps(25)
            .sampleLazily(20_000)
            .collect(Collectors.groupingBy(Arrays::toString, Collectors.counting()));

    assertThat(
            new ChiSquareTest()
                .chiSquareTest(
                    expected,
                    states.stream()
                        .mapToLong(v -> counts.getOrDefault(Arrays.toString(v), 0L))
                        .toArray()))
        .isGreaterThan(1e-3);
  }

  @ParameterizedTest
  @MethodSource("models")
  void featuresAndGapsAreTheTextbooks(Rbm rbm) {
    Textbook textbook = new Textbook(rbm);
    Inference inference = Inference.of(Model.of(rbm));
    for (float[] row :
        Fixtures.withGaps(Fixtures.rows(rbm.visible(), 10, 2), rbm.visible(), 0.3, 3)) {
      double known = textbook.logWeightOfKnown(row);
      assertThat(inference.freeEnergyOf(row)).isCloseTo(-known, within(1e-5));
      assertThat((double) inference.transform(new float[][] {row})[0][1])
          .isCloseTo(
              textbook
                  .fillings(row)
                  .mapToDouble(
                      v ->
                          Math.exp(-textbook.freeEnergy(v) - known)
                              * textbook.hiddenProbabilities(v)[1])
                  .sum(),
              within(1e-5));
    }
  }

  @ParameterizedTest
  @EnumSource(names = "BINARY", mode = EnumSource.Mode.EXCLUDE)
  void manyGapsAreSummedByAnnealing(HiddenType type) {
    Rbm rbm = Fixtures.rbm(Units.binary(14), type, 200, 0.05, 1);
    float[] row = new float[14];
    Arrays.fill(row, Float.NaN);
    Model model = Model.of(rbm);

    assertThat(GapSum.isExact(Parameters.of(rbm), row)).isFalse();
    assertThat(-Inference.of(model).freeEnergyOf(row))
        .isCloseTo(Evaluation.of(model).method("exact").logZ().value(), within(0.1));
  }

  @ParameterizedTest
  @MethodSource("models")
  void couplingsWeighEachUnitByItsVariance(Rbm rbm) {
    float[][] rows = Fixtures.rows(rbm.visible(), 20, 2);
    Rbm gauged = rbm.inZeroSumGauge();
    int last = rbm.visible().size() - 1;
    double expected =
        IntStream.range(0, 3)
            .mapToDouble(
                j ->
                    gauged.weight(0, j)
                        * gauged.weight(last, j)
                        * Arrays.stream(rows)
                            .mapToDouble(v -> new Textbook(gauged).unit(v, j).variance())
                            .average()
                            .orElseThrow())
            .sum();

    assertThat(Inference.of(Model.of(rbm)).contacts(DataSet.of(rows)).couplings(0)[last])
        .isCloseTo(expected, within(1e-5));
  }

  @Test
  void heldUnitsAndFeaturesTakeTheirTypesStates() {
    Rbm rbm = Fixtures.rbm(BITS, HiddenType.RELU, 2, 0.7, 1);
    Inference inference = Inference.of(Model.of(rbm));
    float[] expected =
        Floats.toArray(Doubles.asList(new Textbook(rbm).visibleMeans(new float[] {2.5f, 0})));

    assertThat(inference.reconstruct(new float[][] {{2.5f, 0}})[0])
        .containsExactly(expected, within(1e-5f));
    assertThat(inference.set("sample.hidden", "h1=2.5,h2=0").set("sample.means", true).sample(1)[0])
        .containsExactly(expected, within(1e-5f));
    assertThatThrownBy(() -> inference.reconstruct(new float[][] {{-1, 0}}))
        .hasMessageContaining("at least 0");
    assertThatThrownBy(() -> inference.set("sample.hidden", "h1=-1").sample(1))
        .hasMessageContaining("at least 0");
  }

  @ParameterizedTest
  @MethodSource("models")
  void theFileKeepsThePotential(Rbm rbm, @TempDir Path folder) {
    ModelFiles.save(Model.of(rbm), folder.resolve("model"));
    assertThat(ModelFiles.load(folder.resolve("model")).bottom()).isEqualTo(rbm);
  }

  @Test
  void anUnboundedEnergyIsNoModel() {
    assertThatThrownBy(() -> Fixtures.rbm(Units.gaussian(2, 1), HiddenType.RELU, 2, 1, 1))
        .hasMessageContaining("unbounded");
    assertThatThrownBy(
            () ->
                new Rbm(
                    BITS,
                    new float[5][1],
                    new float[5],
                    new float[1],
                    HiddenType.GAUSSIAN,
                    new float[1]))
        .hasMessageContainingAll("hidden_gamma", "unbounded");
  }
}
