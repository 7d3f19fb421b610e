package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Features and free energies against the textbook, and what every job refuses. */
class InferenceTest {
  private static final Inference T = Inference.of(Model.of(Fixtures.T));

  static Stream<Units> units() {
    return Stream.of(
        Units.binary(70), Units.gaussian(70, 1.5), Units.categorical(List.of(2, 40, 1, 21, 5)));
  }

  @Test
  void matchesTheWorkedExample() {
    float[][] row = {{1, 0, 1}};
    assertThat(T.freeEnergy(row)[0]).isCloseTo(-1.527353, within(1e-6));
    assertThat(T.transform(row)[0])
        .containsExactly(new float[] {0.182426f, 0.562177f}, within(1e-6f));
  }

  @ParameterizedTest
  @MethodSource("units")
  void matchesTheTextbookOnEveryRow(Units units) {
    Rbm rbm = Fixtures.rbm(units, 37, 0.3, 1);
    float[][] rows = Fixtures.rows(units, 777, 2);
    Inference inference = Inference.of(Model.of(rbm)).set("threads", 3);
    float[][] features = inference.transform(rows);
    double[] energies = inference.freeEnergy(rows);
    Textbook textbook = new Textbook(rbm);
    assertThat(features).hasDimensions(777, 37);
    for (int row = 0; row < rows.length; row++) {
      assertThat(energies[row]).isCloseTo(textbook.freeEnergy(rows[row]), within(1e-4));
      assertThat(doubles(features[row]))
          .containsExactly(textbook.hiddenProbabilities(rows[row]), within(1e-5));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7})
  void aRowsResultDoesNotDependOnItsCompany(int batch) {
    Inference inference = Inference.of(Model.of(Fixtures.rbm(Units.binary(70), 37, 0.3, 1)));
    float[][] rows = Fixtures.rows(Units.binary(70), 21, 2);
    // One fraction makes the whole set real-valued, while most batches stay bits.
    rows[20][0] = 0.25f;
    for (int first = 0; first < rows.length; first += batch) {
      float[][] some = Arrays.copyOfRange(rows, first, first + batch);
      assertThat(inference.transform(some))
          .isDeepEqualTo(Arrays.copyOfRange(inference.transform(rows), first, first + batch));
      assertThat(inference.freeEnergy(some))
          .containsExactly(Arrays.copyOfRange(inference.freeEnergy(rows), first, first + batch));
    }
  }

  @Test
  void aRowOfWeightZeroKeepsItsPlace() {
    float[][] rows = {{1, 0, 1}, {0, 1, 1}};
    assertThat(T.transform(DataSet.of(rows).withWeights(new double[] {0, 1})))
        .isDeepEqualTo(T.transform(rows));
  }

  @Test
  void refusesRowsThatDoNotFit() {
    refused(() -> T.transform(new float[][] {{1, 0}}), "2 columns", "3 visible");
    refused(() -> T.freeEnergyOfMutants(new float[] {1, Float.NaN, 0}), "without gaps");
    refused(() -> T.freeEnergy(new float[][] {{1, 0, 0}, {255, 0, 0}}), "Row 2, column 1");
    refused(() -> T.impute(new float[][] {{Float.NaN, -1, 0}}), "Row 1, column 2");
    Inference categorical =
        Inference.of(Model.of(Fixtures.rbm(Units.categorical(List.of(2, 2)), 2, 1, 1)));
    refused(
        () -> categorical.impute(new float[][] {{1, 0, Float.NaN, 0}}), "column 2 is not one-hot");
  }

  @Test
  void refusesBadSettings() {
    refused(() -> T.set("sample.step", 5).sample(1), "did you mean 'sample.steps'");
    refused(() -> T.set("sample.temperature", 0).sample(1), "sample.temperature");
    refused(() -> T.set("sampler", "fast").sample(1), "Unknown sampler 'fast'");
    refused(() -> T.set("transform.layer", 1).transform(new float[1][3]), "top one is 0");
    refused(() -> T.set("sample.hold", 1).sample(1), "rows to start from");
    refused(
        () -> T.startingFrom(DataSet.of(new float[3])).set("sample.hold", 4).sample(1),
        "column 4",
        "3 columns");
    refused(() -> T.sample(0), "at least 1");
  }

  @Test
  void aStackIsUsedWithoutTheModuleThatTrainsIt() {
    Model stack =
        Model.of(Model.Kind.DBN, List.of(Fixtures.T, Fixtures.rbm(Units.binary(2), 2, 1, 1)));
    assertThat(Inference.of(stack).sample(4)).hasDimensions(4, 3);
  }

  private static void refused(Runnable job, String... words) {
    assertThatThrownBy(job::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(words);
  }

  static double[] doubles(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
  }

  @Test
  void mutantsHaveTheFreeEnergiesOfTheirRows() {
    Rbm binary = Fixtures.rbm(Units.binary(3), 5, 1, 1);
    assertMutants(binary, new float[] {1, 0, 1}, new float[][] {{0, 0, 1}, {1, 1, 1}, {1, 0, 0}});
    Rbm categorical = Fixtures.rbm(Units.categorical(List.of(2, 2)), 5, 1, 1);
    assertMutants(
        categorical,
        new float[] {0, 1, 1, 0},
        new float[][] {{1, 0, 1, 0}, {0, 1, 1, 0}, {0, 1, 1, 0}, {0, 1, 0, 1}});
  }

  private static void assertMutants(Rbm rbm, float[] reference, float[][] mutants) {
    Inference inference = Inference.of(Model.of(rbm));
    assertThat(inference.freeEnergyOfMutants(reference))
        .containsExactly(inference.freeEnergy(mutants), within(1e-5));
  }

  /** A row for each mutant would be 10^12 cells. */
  @Test
  void theMutantsOfAMillionColumnsAreScored() {
    int columns = 1_000_000;
    float[] bias = Fixtures.normals(columns, 1, new Random(1));
    Rbm independent = new Rbm(Units.binary(columns), new float[columns][1], bias, new float[1]);
    double[] energies = Inference.of(Model.of(independent)).freeEnergyOfMutants(new float[columns]);
    assertThat(energies[columns - 1]).isCloseTo(-bias[columns - 1] - Math.log(2), within(1e-5));
  }

  /**
   * One row takes the plain sums; many take lists of their cells that are not zero, or the dense
   * product.
   */
  @ParameterizedTest
  @CsvSource({"0.1, true", "0.9, true", "0.1, false", "0.9, false"})
  void everyWayToTheFeaturesHasTheSameBits(double density, boolean bits) {
    Random random = new Random(1);
    float[][] rows = new float[2000][150];
    for (float[] row : rows) {
      for (int unit = 0; unit < row.length; unit++) {
        row[unit] = random.nextDouble() > density ? 0 : bits ? 1 : random.nextFloat();
      }
    }
    Inference inference =
        Inference.of(Model.of(Fixtures.rbm(Units.binary(150), 70, 0.3, 1))).threads(3);
    float[][] alone =
        Arrays.stream(rows)
            .map(row -> inference.transform(new float[][] {row})[0])
            .toArray(float[][]::new);
    float[][] handed = new float[rows.length][];
    inference.transform(DataSet.of(rows), (features, row) -> handed[row] = features.clone());
    assertThat(Arrays.deepEquals(handed, alone)).isTrue();
    assertThat(Arrays.deepEquals(inference.transform(rows), alone)).isTrue();
  }

  @Test
  void theFirstBadRowIsNamedWhicheverThreadFindsOne() {
    float[][] rows = new float[400_000][3];
    rows[99_999][1] = 2;
    rows[200_000][0] = -1;
    assertThatThrownBy(() -> T.threads(4).transform(rows))
        .hasMessageContaining("Row 100000, column 2");
  }
}
