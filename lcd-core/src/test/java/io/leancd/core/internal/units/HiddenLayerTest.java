package io.leancd.core.internal.units;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.leancd.api.HiddenType;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.NormalTails;
import io.leancd.core.internal.kernel.UnitHash;
import io.leancd.core.testing.PlainUnit;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiddenLayerTest {
  private static final int UNITS = 500;

  @ParameterizedTest
  @CsvSource({
    "1, 1, 0, 0, 0.5, 1.043939, 0.691462, 0.5, 1",
    "2, 0.5, 1, -0.5, 0.3, 0.397831, 0.417633, -0.222046, 0.599026",
    "2, 0.5, 1, -0.5, -4, 13.515512, 0, -7.000001, 1.999994",
    "1, 4, -2, 3, 0, 3.077442, 0.834004, 1.578070, 1.915382",
    "1, 1, 0, 0, 30, 450.918939, 1, 30, 1"
  })
  void knownValuesHold(
      float gAbove,
      float gBelow,
      float tAbove,
      float tBelow,
      float input,
      double logPartition,
      double positive,
      double mean,
      double variance) {
    PlainUnit plain = new PlainUnit(gAbove, gBelow, tAbove, tBelow, input);
    assertThat(
            new double[] {plain.logPartition(), plain.positive(), plain.mean(), plain.variance()})
        .containsExactly(new double[] {logPartition, positive, mean, variance}, within(1e-6));

    HiddenLayer layer =
        HiddenLayer.of(
            HiddenType.DRELU,
            1,
            new float[][] {filled(1, gAbove), filled(1, gBelow), filled(1, (tAbove - tBelow) / 2)});
    assertThat(figures(layer, filled(1, input), new Field(1, filled(1, -(tAbove + tBelow) / 2))))
        .containsExactly(new double[] {logPartition, mean, variance}, within(1e-5));
  }

  private static float[] filled(int units, float value) {
    float[] row = new float[States.padded(units)];
    Arrays.fill(row, value);
    return row;
  }

  /** Those of a layer of one unit. */
  private static double[] figures(HiddenLayer layer, float[] inputs, Field field) {
    float[] means = new float[inputs.length];
    float[] variances = new float[inputs.length];
    layer.mean(inputs, field, 0, means);
    layer.variance(inputs, field, 0, variances);
    return new double[] {layer.logPartition(inputs, field, 0), means[0], variances[0]};
  }

  private static float[][] potential(
      HiddenType type, int units, float gAbove, float gBelow, float delta) {
    return Arrays.copyOf(
        new float[][] {filled(units, gAbove), filled(units, gBelow), filled(units, delta)},
        type.parameters().size());
  }

  @ParameterizedTest
  @EnumSource(names = "BINARY", mode = EnumSource.Mode.EXCLUDE)
  void theKernelsAreThePlainMathematicsForInputsToAThousand(HiddenType type) {
    Random random = new Random(1);
    for (int trial = 0; trial < 5000; trial++) {
      float[][] potential =
          potential(
              type,
              1,
              (float) Math.pow(10, 4 * random.nextDouble() - 2),
              (float) Math.pow(10, 4 * random.nextDouble() - 2),
              (float) (3 * random.nextGaussian()));
      float input =
          (trial < 100 ? 1000 : (float) Math.pow(10, 5 * random.nextDouble() - 2))
              * (random.nextBoolean() ? 1 : -1);
      Field field = new Field(1, new float[32]);
      field.setTemperature(trial % 3 == 0 ? 2 : 1);
      PlainUnit plain = PlainUnit.of(type, potential, 0, input).at(field.temperature());

      double[] found = figures(HiddenLayer.of(type, 1, potential), filled(1, input), field);

      assertThat(found[0])
          .isCloseTo(plain.logPartition(), within(2e-6 * (1 + Math.abs(plain.logPartition()))));
      // Where two far peaks compete, a float's rounding of G shifts their shares.
      double tolerance = 1e-5 * (1 + Math.abs(plain.logPartition()) / 100);
      assertThat(found[1])
          .isCloseTo(
              plain.mean(),
              within(tolerance * (Math.abs(plain.mean()) + Math.sqrt(plain.variance()))));
      assertThat(found[2]).isCloseTo(plain.variance(), withinPercentage(1000 * tolerance));
    }
  }

  @ParameterizedTest
  @EnumSource(names = "BINARY", mode = EnumSource.Mode.EXCLUDE)
  void theSlopesInThePotentialAreThoseOfThePlainLogPartition(HiddenType type) {
    float step = 0x1p-10f;
    for (float input : new float[] {-6, -0.7f, 0, 1.3f, 5}) {
      float[][] potential = potential(type, 1, 2, 0.5f, -0.75f);
      HiddenMoments found =
          new HiddenMoments(HiddenLayer.of(type, 1, potential), potential.length)
              .given(filled(1, input), new Field(1, new float[32]), 0);
      for (int row = 0; row < potential.length; row++) {
        potential[row][0] += step;
        double above = PlainUnit.of(type, potential, 0, input).logPartition();
        potential[row][0] -= 2 * step;
        double slope =
            (above - PlainUnit.of(type, potential, 0, input).logPartition()) / (2 * step);
        potential[row][0] += step;
        assertThat((double) found.slopes()[row][0])
            .isCloseTo(slope, within(1e-5 * (1 + Math.abs(slope))));
      }
    }
  }

  static Stream<Arguments> draws() {
    return Stream.of(HiddenType.GAUSSIAN, HiddenType.RELU, HiddenType.DRELU)
        .flatMap(
            type ->
                Stream.of(-1000f, -8f, -0.6f, 0.3f, 3f, 1000f)
                    .map(input -> Arguments.of(type, input, input == 3 ? 0.5f : 1)));
  }

  @ParameterizedTest
  @MethodSource("draws")
  void drawsHaveTheRightMomentsAndTails(HiddenType type, float input, float temperature) {
    float[][] potential = potential(type, UNITS, 2, 0.5f, input < 0 ? 10 : -1);
    PlainUnit plain = PlainUnit.of(type, potential, 0, input).at(temperature);
    HiddenLayer layer = HiddenLayer.of(type, UNITS, potential);
    Field field = new Field(0, filled(UNITS, input));
    field.setTemperature(temperature);
    States states = layer.newStates(600);

    layer.draw(new float[states.chains()][States.padded(UNITS)], field, 7, 0, states);

    double[] draws =
        Arrays.stream(states.values())
            .flatMapToDouble(row -> IntStream.range(0, UNITS).mapToDouble(unit -> row[unit]))
            .sorted()
            .toArray();
    assertThat(layer.spans((float) draws[0])).isTrue();
    assertThat(StatUtils.mean(draws))
        .isCloseTo(plain.mean(), within(4 * Math.sqrt(plain.variance() / draws.length)));
    assertThat(StatUtils.variance(draws)).isCloseTo(plain.variance(), withinPercentage(2));
    for (double share : new double[] {1e-4, 1e-3, 0.01, 0.2, 0.5, 0.8, 0.99, 0.999, 0.9999}) {
      assertThat(plain.beyond(draws[(int) ((1 - share) * draws.length)]))
          .isCloseTo(share, within(4 * Math.sqrt(share * (1 - share) / draws.length)));
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {-30, -3, -0.2f, 0, 0.5f, 2, 10, 1000})
  void aTailsDrawIsTheQuantileOfItsUniform(float cut) {
    NormalTails tails = new NormalTails(1 << 13);
    float[] draws = new float[tails.cuts().length];
    Arrays.fill(tails.cuts(), cut);
    tails.find();
    tails.draw(3, draws);
    PlainUnit plain = new PlainUnit(1, Double.POSITIVE_INFINITY, cut, 0, 0);
    for (int unit = 0; unit < draws.length; unit++) {
      assertThat(plain.beyond(draws[unit]))
          .isCloseTo(UnitHash.uniform(3, unit), withinPercentage(0.03));
    }
  }
}
