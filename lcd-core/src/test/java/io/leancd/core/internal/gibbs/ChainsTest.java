package io.leancd.core.internal.gibbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Bits;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.VisibleLayer;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChainsTest {
  static Stream<Units> unitTypes() {
    return Stream.of(
        Units.binary(65), Units.gaussian(63, 1.5), Units.categorical(List.of(21, 1, 2, 40, 5)));
  }

  @ParameterizedTest
  @MethodSource("unitTypes")
  void inputsAndMeansAreTheTextbooks(Units units) {
    Rbm rbm = Fixtures.rbm(units, 37, 0.3, 1);
    Textbook textbook = new Textbook(rbm);
    float[][] rows = Fixtures.rows(units, 7, 2);
    Chains chains = new Chains(Engines.machine(rbm), rows.length);
    float[][] up = chains.hiddenInputs(Engines.states(rows));
    chains.drawHidden(up, 3);
    float[][] down = chains.visibleInputs();
    float[] hidden = new float[up[0].length];
    float[] visible = new float[down[0].length];
    for (int chain = 0; chain < rows.length; chain++) {
      float[] h = Engines.row(chains.hidden(), chain);
      chains.hiddenLayer().mean(up[chain], chains.hiddenField(), chain, hidden);
      chains.visibleLayer().mean(down[chain], chains.visibleField(), chain, visible);
      assertNear(up[chain], textbook.hiddenInputs(rows[chain]), 1e-3);
      assertNear(hidden, textbook.hiddenProbabilities(rows[chain]), 2e-4);
      assertNear(down[chain], textbook.visibleInputs(h), 4e-4);
      assertNear(visible, textbook.visibleMeans(h), 4e-4);
    }
  }

  private static void assertNear(float[] padded, double[] expected, double tolerance) {
    assertThat(IntStream.range(0, expected.length).mapToDouble(i -> padded[i]).toArray())
        .containsExactly(expected, within(tolerance));
  }

  static Stream<Rbm> tinyModels() {
    return Stream.of(
        Fixtures.T,
        Fixtures.rbm(Units.gaussian(2, 1.5), 3, 1, 1),
        Fixtures.rbm(Units.categorical(List.of(3, 2, 4)), 3, 1, 1));
  }

  /** Chains start from the exact distribution, so slow mixing cannot hide a fault. */
  @ParameterizedTest
  @MethodSource("tinyModels")
  void chainsKeepTheEnumeratedDistribution(Rbm rbm) {
    Textbook textbook = new Textbook(rbm);
    List<float[]> states = Textbook.binaryStates(rbm.hiddenSize());
    double[] expected =
        states.stream()
            .mapToDouble(h -> Math.exp(textbook.logWeightOfHidden(h) - textbook.logZ()))
            .toArray();
    int count = 20_000;
    Chains chains = new Chains(Engines.machine(rbm), count);
    Random random = new Random(1);
    for (int chain = 0; chain < count; chain++) {
      int state = 0;
      for (double u = random.nextDouble() - expected[0]; u > 0; u -= expected[state]) {
        state++;
      }
      Bits.pack(states.get(state), rbm.hiddenSize(), chains.hidden().bits()[chain]);
    }
    chains.run(1, 0, 3, new ThreadTeam(1));
    chains.drawHidden(2);
    long[] observed = new long[expected.length];
    Arrays.stream(chains.hidden().bits())
        .forEach(bits -> observed[(int) (Long.reverse(bits[0]) >>> -rbm.hiddenSize())]++);
    assertThat(new ChiSquareTest().chiSquareTest(expected, observed)).isGreaterThan(1e-3);
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 200, -200})
  void aSoftmaxIgnoresAShiftOfAllItsFields(float shift) {
    VisibleLayer layer = VisibleLayer.of(Units.categorical(List.of(3)));
    float[] bias = Arrays.copyOf(new float[] {shift, shift + 1, shift - 500}, 32);
    float[] means = new float[32];
    layer.mean(new float[32], new Field(1, bias), 0, means);
    assertNear(means, new double[] {Textbook.sigmoid(-1), Textbook.sigmoid(1), 0}, 1e-6);
  }
}
